import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "./support/fixtures.js";
import { fitted, frameIn, packaged, playMissThenHit, solveLateFill, test, unzipped } from "./support/hosting.js";

const embed = (
  id,
) => `<iframe src="cache/index.html?embed=${id}" title="${id}" data-cache-lesson style="width: 100%; height: 640px; border: 0"></iframe>
<script src="cache/embed.js" async></script>`;

test("a book built by mdBook holds two embeds that fit and play", async ({ page, folderOf, publish }) => {
  const site = Object.entries(unzipped(packaged("cache-lesson-site.zip")));
  const book = folderOf({
    "book.toml": `[book]\ntitle = "A course"\n`,
    "src/SUMMARY.md": "- [Caches](caches.md)\n",
    "src/caches.md": `# Caches\n\n${embed("miss-then-hit")}\n\nNow break one.\n\n${embed("challenge-late-fill")}\n`,
    ...Object.fromEntries(site.map(([name, bytes]) => [`src/cache/${name}`, bytes])),
  });
  execFileSync("mdbook", ["build", book], { stdio: "pipe" });

  await page.goto(`${await publish(join(book, "book"))}caches.html`);
  const [scenario, challenge] = ["miss-then-hit", "challenge-late-fill"].map((id) => page.getByTitle(id));
  await fitted(scenario);
  await playMissThenHit(await frameIn(scenario));
  await fitted(challenge);
  await solveLateFill(await frameIn(challenge));
  expect(await fitted(scenario)).not.toBe(await fitted(challenge));
});
