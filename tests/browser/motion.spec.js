import { expect, test } from "./support/fixtures.js";
import { button, ledgerRows, lessonData, open, openPiece, piece, press } from "./support/lesson.js";

/** Reads in the lab, and counts the animations that this starts before any can end. */
async function animationsOfARead(page) {
  const lab = await openPiece(page, "lab");
  const count = await button(lab, "Read").evaluate(async (read) => {
    read.click();
    await new Promise(requestAnimationFrame);
    return document.getAnimations().length;
  });
  await expect(ledgerRows(lab)).toHaveCount(4);
  return count;
}

async function expectCalm(page) {
  await expect(button(page, "No motion")).toHaveAttribute("aria-pressed", "true");
  for (const { id, steps } of (await lessonData(page)).ofKind("scenario").filter(({ main }) => main)) {
    await openPiece(page, id);
    await expect(piece(page, id).locator(".steps > li:visible"), id).toHaveCount(steps.length);
  }
  expect(await animationsOfARead(page)).toBe(0);
}

test("the page's toggle stops all motion and shows every step, and the lab works", async ({ page }) => {
  await open(page);
  await press(page, "No motion");
  await expectCalm(page);
});

test("the toggles are remembered", async ({ page }) => {
  await open(page);
  await press(page, "No motion", "Dark");
  await page.reload();
  await expect(button(page, "No motion")).toHaveAttribute("aria-pressed", "true");
  await expect(button(page, "Dark")).toHaveAttribute("aria-pressed", "true");
});

test.describe("with reduced motion", () => {
  test.beforeEach(({ page }) => page.emulateMedia({ reducedMotion: "reduce" }));

  test("nothing animates, every step shows, and the lab works", async ({ page }) => {
    await open(page);
    await expectCalm(page);
  });

  test("a step's address leads to that step", async ({ page }) => {
    await open(page, "#delayed-event/deliver");
    await expect(piece(page, "delayed-event/deliver")).toBeInViewport();
  });

  test("the page's toggle turns motion back on", async ({ page }) => {
    await open(page);
    await press(page, "No motion");
    await expect(button(piece(page, "first-bug"), "Back")).toBeVisible();
    expect(await animationsOfARead(page)).toBeGreaterThan(0);
  });
});

test("nothing moves on load", async ({ page }) => {
  // The hold is only a timer. It keeps the first chapter unseen until the script has come.
  await page.addInitScript(() =>
    addEventListener(
      "animationstart",
      (event) => event.animationName !== "hold-first-chapter" && (window.hasMoved = true),
      true,
    ),
  );
  for (const id of ["first-bug", "late-fill/guard"]) {
    await page.goto("about:blank");
    await open(page, `#${id}`);
    await expect(page.locator(".slot[data-live] .picture").first()).toBeVisible();
    await page.evaluate(() => new Promise((resume) => requestAnimationFrame(() => requestAnimationFrame(resume))));
    expect(await page.evaluate(() => window.hasMoved), id).toBeUndefined();
  }
});
