import { FILL_AND_READ, READ_OLD, WRITE } from "../browser/support/hosting.js";
import { FIRST_CLICKS } from "../browser/support/lab.js";
import { expect, test } from "./support/fixtures.js";

/** Opens the lesson at a piece, and gives the means to work it. */
async function openPiece(webkit, site, id) {
  await webkit.goto(`${site.url}#${id}`);
  await webkit.started();
  return {
    async press(...names) {
      for (const name of names) await webkit.click(`#${id} button`, name);
    },
    choose: (label) => webkit.click(`#${id} select option`, label),
    shows: (text) => expect.poll(() => webkit.textOf(`#${id}`)).toContain(text),
  };
}

test("WebKit plays a scenario to its stale read", async ({ webkit, site }) => {
  const scenario = await openPiece(webkit, site, "first-bug");
  await scenario.press("Rename to “Coffee note”", "Read the note");
  await scenario.shows("You got “Tea note” back");
});

test("WebKit breaks a promise in the lab, and repairs the run", async ({ webkit, site }) => {
  const lab = await openPiece(webkit, site, "lab");
  await lab.press(...FIRST_CLICKS);
  await expect.poll(() => webkit.textOf("#announcer")).toContain("breaks a promise");
  await lab.press("Check on every read");
  await expect.poll(() => webkit.textOf("#announcer")).toContain("Promises broken in this run: none");
});

test("WebKit solves a challenge, and remembers it", async ({ webkit, site }) => {
  const challenge = await openPiece(webkit, site, "challenge-late-fill");
  await challenge.press(...READ_OLD, ...WRITE, ...FILL_AND_READ, "Now fix it");
  await challenge.choose("require a lease");
  await challenge.press("Check every order of steps");
  await challenge.shows("Fixed: ");

  await webkit.goto(site.url);
  await webkit.started();
  const done = () => [...document.querySelectorAll("#contents a[data-done]")].map((link) => link.hash);
  await expect.poll(() => webkit.evaluate(done)).toEqual(["#challenge-late-fill"]);
});

test("in WebKit, the XBlock gets the place as it changes, and resumes there", async ({ webkit, addUnit }) => {
  const unit = await addUnit();
  const enter = async () => {
    await webkit.goto(unit.addressFor("ada"));
    await webkit.enterFrames("iframe.scorm-embedded", "iframe[src]");
    await webkit.started();
  };
  await enter();
  await webkit.evaluate(() => (location.hash = "late-fill"));
  await expect.poll(() => unit.stored("ada", "cmi.core.lesson_location")).toBe("#late-fill");

  await webkit.goto("about:blank");
  await enter();
  const headingInView = () => {
    const { top, bottom } = document.querySelector("#late-fill :is(h2, h3)")?.getBoundingClientRect() ?? {};
    return bottom > 0 && top < innerHeight;
  };
  await expect.poll(() => webkit.evaluate(headingInView)).toBe(true);
});

test("in WebKit, a link lands on its target, and stays there as the figures above it load", async ({
  webkit,
  site,
}) => {
  for (const id of ["challenge-forgotten-guard", "readiness", "lab"]) {
    await webkit.goto("about:blank");
    await openPiece(webkit, site, id);
    const waiting = () => document.querySelectorAll(":is(section, [open]).piece > [data-slot]:not([data-live])").length;
    await expect.poll(() => webkit.evaluate(waiting)).toBe(0);
    const top = () => document.querySelector(location.hash).getBoundingClientRect().top;
    await expect.poll(async () => Math.abs(await webkit.evaluate(top)), id).toBeLessThan(100);
  }
});
