import { expect, test } from "../browser/support/fixtures.js";
import { choose } from "../browser/support/lab.js";
import { openPiece, press, unfold } from "../browser/support/lesson.js";
import { startVarnish } from "./support/varnish.js";

const SHARED = "control max-age=0, s-maxage=120";
/** Each is its commands, and who answers each request that leaves a browser. */
const SEQUENCES = {
  "s-maxage, with Age": [
    `${SHARED}; public; wait; public; write; wait; public; wait; wait; public`,
    "origin cdn cdn origin",
  ],
  "max-age, shared by two browsers": ["vary; public; editor; wait; editor", "origin cdn origin"],
  "a lifetime that is used up in the CDN": [
    "control max-age=30, s-maxage=120; vary; public; wait; editor; editor",
    "origin cdn cdn",
  ],
  Vary: [`${SHARED}; public; editor; public; editor`, "origin origin cdn cdn"],
  private: ["control private, max-age=30; vary; public; editor", "origin origin"],
  "no-store": ["control no-store; public; public", "origin origin"],
  "a private note": [`${SHARED}; vary; visibility; editor; public; public`, "origin origin origin"],
  "a private note sent as public": [`${SHARED}; vary; private; visibility; editor; public`, "origin cdn"],
  "a purge": [`${SHARED}; public; write; public; purge; public`, "origin cdn origin"],
  // Varnish gives no grace at the very instant of expiry, which only a stopped clock can meet.
  "stale-while-revalidate": [
    "control max-age=30, stale-while-revalidate=60; vary; public; write; wait; wait; editor; public; wait; wait; wait; wait; editor",
    "origin origin cdn origin",
  ],
};

for (const [name, [script, answerers]] of Object.entries(SEQUENCES)) {
  test(`the CDN agrees with Varnish: ${name}`, async ({ page }) => {
    const [cdn, varnish, answered] = [await openPiece(page, "cdn"), await startVarnish(), []];
    const { origin } = varnish;
    await press(cdn, "A changed file gets a new name");
    const own = await unfold(cdn, "Try your own");
    await own.getByLabel("Put a hash").uncheck();
    await choose(own, "Cache-Control", origin.cacheControl);

    async function visit(role) {
      await press(own, role === "public" ? "The guest opens it" : "The editor opens it");
      const [wire] = await cdn.locator("[data-view=response] pre").allTextContents();
      if (!wire) return;
      const [before, [, status], [, age = 0] = [], [body = ""] = []] = [
        origin.requests,
        ...[/\n(\d+)/, /Age: (\d+)/, /\(v.*/].map((part) => wire.match(part) ?? undefined),
      ];
      expect(await varnish.get(role)).toEqual({ status: Number(status), age: Number(age), body });
      // A refresh goes on after the answer.
      const requests = Number((await cdn.locator("[data-view=origin] .meta").textContent()).match(/\d+/));
      await expect.poll(() => origin.requests).toBe(requests);
      if (requests > before && age > 0) await expect.poll(async () => (await varnish.get(role)).age).toBe(0);
      answered.push(requests > before ? "origin" : "cdn");
    }
    const both =
      (real, ...buttons) =>
      async () => {
        await real();
        await press(own, ...buttons);
      };
    const commands = {
      public: () => visit("public"),
      editor: () => visit("editor"),
      wait: both(() => varnish.wait(30), "Wait 30 s"),
      purge: both(varnish.purge, "Purge the CDN"),
      write: both(() => (origin.version += 1), "Rename the note", "Clear the app's cache"),
      visibility: both(
        () => Object.assign(origin, { isPrivate: true, version: origin.version + 1 }),
        "Change its visibility",
      ),
      vary: () => own.getByLabel("Send Vary").setChecked((origin.vary = false)),
      private: () =>
        own.getByLabel("Send Cache-Control: private for a private note").setChecked((origin.marksPrivate = false)),
      control: (value) => choose(own, "Cache-Control", (origin.cacheControl = value)),
    };
    try {
      for (const [, command, value] of script.split("; ").map((each) => each.match(/(\S+) ?(.*)/)))
        await commands[command](value);
    } finally {
      await varnish.close();
    }
    expect(answered.join(" ")).toBe(answerers);
  });
}

test("Varnish departs from the RFC where the docs say that it does", async () => {
  async function versionAfterRename(setup, cacheControl, seconds) {
    const varnish = await startVarnish(setup);
    try {
      varnish.origin.cacheControl = cacheControl;
      await varnish.get("public");
      varnish.origin.version = 2;
      varnish.wait(seconds);
      return (await varnish.get("public")).body.slice(1, 3);
    } finally {
      await varnish.close();
    }
  }
  expect(await versionAfterRename({ vcl: "", options: [] }, "public, max-age=30", 0), "a cookie skips the cache").toBe(
    "v2",
  );
  expect(
    await versionAfterRename({ vcl: "sub vcl_recv { return (hash); }", options: [] }, "s-maxage=30", 35),
    "default grace",
  ).toBe("v1");
  expect(await versionAfterRename(undefined, "s-maxage=30", 35)).toBe("v2");
  expect(
    await versionAfterRename(undefined, "s-maxage=30, stale-while-revalidate=60", 35),
    "stale beside s-maxage",
  ).toBe("v1");
});
