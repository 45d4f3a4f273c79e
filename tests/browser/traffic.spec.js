import { expect, test } from "./support/fixtures.js";
import { announcer, button, open, openPiece, piece, press, started, unfold } from "./support/lesson.js";

const counts = (scope) => scope.locator(".meter.stale .meta");
/** The load meter has a bar for each second, as high as that second's queries. */
const loads = (scope) =>
  scope
    .locator(".meter.load svg")
    .evaluate((plot) => [...plot.innerHTML.matchAll(/v-(\d+)/g)].reduce((sum, [, height]) => sum + Number(height), 0));
const expectLoads = (scope, count) => expect.poll(() => loads(scope)).toBe(count);
const reduceMotion = (page) => page.emulateMedia({ reducedMotion: "reduce" });
const frames = (page, count) =>
  page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);

const hrefOnceSet = (link) => new Promise((resume) => setTimeout(() => resume(link.href)));

test("with reduced motion it is still, and the keyboard trades loads for stale answers", async ({ page }) => {
  await reduceMotion(page);
  const traffic = await openPiece(page, "traffic");
  await expectLoads(traffic, 4800);
  await expect(counts(traffic)).toHaveText(/^0 of 4800/);
  const look = () => traffic.locator(".rain").screenshot();
  const still = await look();
  await frames(page, 20);
  expect((await look()).equals(still), "it is still").toBe(true);

  await traffic.getByRole("slider").press("End");
  await expect(traffic.getByRole("slider")).toHaveAttribute("aria-valuetext", "for ever");
  await expectLoads(traffic, 36);
  await expect(announcer(page)).toContainText("of reads get a stale answer");
  await button(traffic, "Purge").press("Enter");
  await expectLoads(traffic, 72);
  await page.keyboard.press("Enter");
  await expectLoads(traffic, 36);
});

test("playing stops when the figure leaves the window, and goes on from there", async ({ page }) => {
  const traffic = await openPiece(page, "traffic");
  await expect(counts(traffic)).toHaveText(/^0 of [1-9]\d{1,2} reads/);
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
  const paused = await counts(traffic).textContent();
  await press(traffic, "Go on");
  await expect(counts(traffic)).not.toHaveText(paused);
});

test("its link gives the same plot in another tab, and the wasm agrees with the build", async ({ page, context }) => {
  await reduceMotion(page);
  const traffic = await openPiece(page, "traffic-stampede");
  await press(traffic, "Purge");
  await traffic.getByLabel("Single flight").check();
  const plot = await traffic.locator(".meters").innerHTML();

  const other = await context.newPage();
  await reduceMotion(other);
  await other.goto(
    await (await unfold(traffic, /^Share$/)).getByRole("link", { name: "Link to this" }).evaluate(hrefOnceSet),
  );
  await started(other);
  await expect(piece(other, "traffic-stampede").getByLabel("Single flight")).toBeChecked();
  expect(await piece(other, "traffic-stampede").locator(".meters").innerHTML()).toBe(plot);
  await other.goto("./read-all.html");
  expect(await piece(other, "traffic-stampede").locator(".meters").nth(1).innerHTML()).toBe(plot);
});

test("with motion off it has no Play, and its settings still work", async ({ page }) => {
  await open(page, "?motion=off#traffic");
  const traffic = piece(page, "traffic");
  await traffic.getByRole("slider").press("End");
  await expectLoads(traffic, 36);
  await expect(button(traffic, "Play")).toHaveCount(0);
});

test("a link with a TTL that is not on offer says so", async ({ page }) => {
  await open(page, `#traffic/1/${Buffer.from('{"ttl":3}').toString("base64url")}`);
  await expect(piece(page, "traffic").locator(".status")).toContainText("ttl");
});

test("it plays by itself once it is in view, and can be paused", async ({ page }) => {
  await openPiece(page, "miss-then-hit");
  const traffic = piece(page, "traffic");
  await frames(page, 5);
  await expect(button(traffic, "Play")).toBeAttached();
  await traffic.locator(".rain").scrollIntoViewIfNeeded();
  await press(traffic, "Pause");
  const paused = await counts(traffic).textContent();
  await frames(page, 70);
  await expect(counts(traffic)).toHaveText(paused);
  await expect(button(traffic, "Go on")).toBeVisible();
});

test("the rush hour shows only load, which a purge takes over capacity and jitter spreads", async ({ page }) => {
  await reduceMotion(page);
  const traffic = await openPiece(page, "traffic-stampede");
  const meter = traffic.locator(".meter");
  await expect(meter).toHaveText([/queries in the worst second.*Capacity: \d+ queries a second.*stayed within/]);
  await expect(meter.locator("path.capacity")).toHaveAttribute("d", /^M0 \d+h\d+$/);
  await press(traffic, "Purge");
  await expect(meter).toContainText("The database was overloaded for");
  const overloaded = async () => Number((await meter.locator(".meta").textContent()).match(/\d+/) ?? 0);
  const before = await overloaded();
  await traffic.getByLabel("Jitter").check();
  await expect.poll(overloaded).toBeLessThan(before);
});
