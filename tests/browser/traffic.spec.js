import { expect, test } from "./support/fixtures.js";
import { announcer, button, open, openPiece, piece, press, started, unfold } from "./support/lesson.js";

const counts = (scope, meter) => scope.locator(`.meter.${meter} .meta`);
const frames = (page, count) =>
  page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);

const hrefOnceSet = (link) => new Promise((resume) => setTimeout(() => resume(link.href)));

test("it is still until started, and the keyboard trades loads for stale answers", async ({ page }) => {
  const traffic = await openPiece(page, "traffic");
  await expect(counts(traffic, "load")).toContainText("4800 of 4800");
  await expect(counts(traffic, "stale")).toHaveText(/^0 of 4800/);
  const look = () => traffic.locator(".rain").screenshot();
  const still = await look();
  await frames(page, 20);
  expect((await look()).equals(still), "it is still").toBe(true);

  await traffic.getByRole("slider").press("End");
  await expect(traffic.getByRole("slider")).toHaveAttribute("aria-valuetext", "for ever");
  await expect(counts(traffic, "load")).toHaveText(/^36 of 4800/);
  await expect(announcer(page)).toContainText("of reads get a stale answer");
  await button(traffic, "Purge").press("Enter");
  await expect(counts(traffic, "load")).toHaveText(/^72 of 4800/);
  await page.keyboard.press("Enter");
  await expect(counts(traffic, "load")).toHaveText(/^36 of 4800/);
});

test("playing stops when the figure leaves the window, and goes on from there", async ({ page }) => {
  const traffic = await openPiece(page, "traffic");
  await press(traffic, "Play");
  await expect(counts(traffic, "load")).toHaveText(/^[1-9]\d{1,2} of /);
  const frame = () => traffic.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  await expect.poll(frame).not.toBe(await frame());
  await page.evaluate(() => scrollTo({ top: 0, behavior: "instant" }));
  await expect(button(traffic, "Go on")).toBeAttached();
  const purges = traffic.locator(".meter.load .purge");
  await traffic.getByRole("slider").press("End");
  await expect(purges).toHaveAttribute("d", "");
  await press(traffic, "Purge");
  await expect(purges).toHaveAttribute("d", /^M\d/);
  await expect(traffic.locator(".status")).toContainText("The purge is at the dashed line");
  const paused = await counts(traffic, "load").textContent();
  await press(traffic, "Go on");
  await expect(counts(traffic, "load")).not.toHaveText(paused);
});

test("its link gives the same plot in another tab, and the wasm agrees with the build", async ({ page, context }) => {
  const traffic = await openPiece(page, "traffic-stampede");
  await press(traffic, "Purge");
  await traffic.getByLabel("Single flight").check();
  const plot = await traffic.locator(".meters").innerHTML();

  const other = await context.newPage();
  await other.goto(
    await (await unfold(traffic, /^Share$/)).getByRole("link", { name: "Link to this" }).evaluate(hrefOnceSet),
  );
  await started(other);
  await expect(piece(other, "traffic-stampede").getByLabel("Single flight")).toBeChecked();
  expect(await piece(other, "traffic-stampede").locator(".meters").innerHTML()).toBe(plot);
  await other.goto("./read-all.html");
  expect(await piece(other, "traffic-stampede").locator(".meters").last().innerHTML()).toBe(plot);
});

test("with motion off it has no Play, and its settings still work", async ({ page }) => {
  await open(page, "?motion=off#traffic");
  const traffic = piece(page, "traffic");
  await traffic.getByRole("slider").press("End");
  await expect(counts(traffic, "load")).toHaveText(/^36 of/);
  await expect(button(traffic, "Play")).toHaveCount(0);
});

test("a link with a TTL that is not on offer says so", async ({ page }) => {
  await open(page, `#traffic/1/${Buffer.from('{"ttl":3}').toString("base64url")}`);
  await expect(piece(page, "traffic").locator(".status")).toContainText("ttl");
});
