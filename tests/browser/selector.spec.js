import { test as base, expect } from "./support/fixtures.js";
import { goTo } from "./support/hosting.js";
import { announcer, lessonData, open, openPiece, piece, press } from "./support/lesson.js";

const test = base.extend({
  selector: async ({ page }, use) => use(await openPiece(page, "selector")),
  say: async ({ selector }, use) => use((await lessonData(selector.page())).say),
});

const fill = (candidate, current, accepted) =>
  `<cache candidateVersion="${candidate}" currentVersion="${current}" fillAccepted="${accepted}"/>`;
const audit = (...elements) => `<audit>${elements.join("")}</audit>`;

const xmlField = (selector) => selector.getByRole("textbox", { name: "Audit record (XML)" });
const xpathField = (selector) => selector.getByRole("textbox", { name: "Selector (XPath 1.0)" });
const conclusion = (selector) => selector.locator(".verdict");

async function run(selector, { xml, xpath }) {
  if (xml !== undefined) await xmlField(selector).fill(xml);
  if (xpath !== undefined) await xpathField(selector).fill(xpath);
  await press(selector, "Run");
}

async function expectRefusal(selector, message) {
  await expect(selector.locator(".status")).toHaveText(message);
  await expect(announcer(selector.page())).toHaveText(message);
  await expect(conclusion(selector)).toHaveCount(0);
}

test("the three samples lead to three different conclusions", async ({ page, selector, say }) => {
  for (const [sample, name, count] of [
    ["An old copy is stored", "stale-fill-accepted", 1],
    ["An old copy is rejected", "nothing-found", 0],
    ["An attribute is missing", "undecided", 0],
  ]) {
    await press(selector, sample);
    const sentence = say(`selector.conclusion.${name}`, { count });
    await expect(selector).toContainText(say("selector.result.number", { value: count }));
    await expect(conclusion(selector)).toHaveText(sentence);
    await expect(announcer(page)).toContainText(sentence);
  }
});

test("an edited record finds nothing only if it has fills and all are complete", async ({ selector, say }) => {
  for (const [xml, name, count] of [
    [audit(fill(1, 2, false), fill(2, 2, true)), "nothing-found", 0],
    [audit(), "undecided", 0],
    [audit(fill(1, 2, true), "<cache/>", fill(2, 3, true)), "stale-fill-accepted", 2],
    [audit(fill(2, 2, true), "<cache/>"), "undecided", 0],
    [audit(fill(1, 2, "maybe")), "undecided", 0],
  ]) {
    await run(selector, { xml });
    await expect(conclusion(selector), xml).toHaveText(say(`selector.conclusion.${name}`, { count }));
  }
});

test("each of XPath's four kinds of result is shown as what it is", async ({ selector, say }) => {
  await xmlField(selector).fill(audit(fill(1, 2, true), fill(4, 4, true)));
  for (const [xpath, kind, value] of [
    ["sum(/audit/cache/@candidateVersion) div 2", "number", 2.5],
    ["number('tea')", "number", "NaN"],
    ["name(/audit/*)", "string", "cache"],
    ["count(/audit/cache) = 3", "boolean", false],
    ["count(/audit/cache) = 2", "boolean", true],
    ["/audit/nothing", "nodes", 0],
    ["/audit/cache/@currentVersion", "nodes", 2],
  ]) {
    await run(selector, { xpath });
    await expect(selector.locator(".heading"), xpath).toHaveText(say(`selector.result.${kind}`, { value }));
  }
  await expect(selector.locator("[data-live] code")).toHaveText(["currentVersion = 2", "currentVersion = 4"]);
});

test("an edit clears the result, and the lesson's selector can be restored", async ({ selector, say }) => {
  await press(selector, "An old copy is stored");
  const original = await xpathField(selector).inputValue();
  await xpathField(selector).fill("0");
  await expect(conclusion(selector)).toHaveCount(0);
  await press(selector, "Restore the lesson's selector");
  await expect(xpathField(selector)).toHaveValue(original);
  await expect(selector).toContainText(say("selector.result.number", { value: 1 }));
});

test("the record can be taken from the lab", async ({ page, selector, say }) => {
  const { steps } = (await lessonData(page)).pieces.find(({ id }) => id === "late-fill-unguarded");
  await open(page, `#late-fill-unguarded/${steps.at(-1).id}`);
  await press(piece(page, "late-fill-unguarded"), "Try it in the lab");
  await goTo(page, "selector");
  await press(selector, "The lab's latest attempts to store");
  await expect(xmlField(selector)).toHaveValue(new RegExp(fill(1, 2, true)));
  await expect(conclusion(selector)).toHaveText(say("selector.conclusion.stale-fill-accepted", { count: 1 }));
});

test("malformed XML or XPath gets a plain message, and the next run works", async ({ selector, say }) => {
  for (const xml of ["<audit><cache></audit>", "<audit a=1/>", "<audit>&nothing;</audit>", "tea", ""]) {
    await run(selector, { xml });
    await expectRefusal(selector, say("error.xml"));
  }
  for (const xpath of ["count(/audit", "/audit/cache[", "nothing()", "/unbound:audit", ""]) {
    await run(selector, { xml: audit(), xpath });
    await expectRefusal(selector, say("error.xpath"));
  }
  await run(selector, { xpath: "1 + 1" });
  await expect(selector).toContainText(say("selector.result.number", { value: 2 }));
});

test("a DOCTYPE is refused", async ({ selector, say }) => {
  await run(selector, { xml: '<!DOCTYPE audit [<!ENTITY tea "tea">]><audit>&tea;</audit>' });
  await expectRefusal(selector, say("error.doctype"));
});

test("a costly expression is refused on a record where a plain one runs", async ({ selector, say }) => {
  await run(selector, { xml: audit(...Array(40).fill(fill(1, 2, true))) });
  await expect(selector).toContainText(say("selector.result.number", { value: 40 }));
  await run(selector, { xpath: "count(//*[count(//*[count(//*[count(//*) > 0]) > 0]) > 0])" });
  await expectRefusal(selector, say("error.xpath-costly"));
});

test("text past the limits is refused", async ({ selector, say }) => {
  await run(selector, { xpath: "1".repeat(401) });
  await expectRefusal(selector, say("error.too-long", { field: "XPath", most: 400 }));
  await run(selector, { xml: audit(" ".repeat(10_000)), xpath: "1" });
  await expectRefusal(selector, say("error.too-long", { field: "XML", most: 10_000 }));
});

test("a record that names files fetches none of them", async ({ page, site, selector, say }) => {
  const named = `${site.url}named`;
  const requested = [];
  page.on("request", (request) => requested.push(request.url()));
  const xhtml = 'xmlns="http://www.w3.org/1999/xhtml"';
  const elements = [`<img ${xhtml} src="${named}"/>`, `<script ${xhtml} src="${named}"/>`];

  for (const type of ["text/css", "text/xsl"]) {
    await run(selector, {
      xml: `<?xml-stylesheet type="${type}" href="${named}"?>${audit(...elements)}`,
      xpath: "/*/*",
    });
    await expect(selector).toContainText(say("selector.result.nodes", { value: 2 }));
    await expect(selector.locator("img, script")).toHaveCount(0);
  }
  await run(selector, { xpath: `document('${named}')` });
  await expectRefusal(selector, say("error.xpath"));
  await run(selector, { xml: `<!DOCTYPE audit SYSTEM "${named}"><audit/>` });
  await expectRefusal(selector, say("error.doctype"));

  // Any earlier request would be on the list before this one is answered.
  await page.evaluate(() => fetch("read-all.html"));
  expect(requested).toContain(`${site.url}read-all.html`);
  expect(requested).not.toContain(named);
});

test("a fill that is unclear, or where the selector does not look, decides nothing", async ({ selector, say }) => {
  for (const [xml, count] of [
    [audit(fill("", 2, true)), 1],
    [audit(fill("2.0", 2, true)), 1],
    [audit(fill(" 2", 2, true)), 1],
    [audit(fill(2, 2, true), `<node>${fill(1, 2, true)}</node>`), 0],
  ]) {
    await run(selector, { xml });
    await expect(conclusion(selector), xml).toHaveText(say("selector.conclusion.undecided", { count }));
  }
});

test("a comparison across twenty fills runs", async ({ selector, say }) => {
  const xpath = "count(/audit/cache[@candidateVersion < ../cache/@currentVersion])";
  await run(selector, { xml: audit(...Array(20).fill(fill(1, 2, true))), xpath });
  await expect(selector).toContainText(say("selector.result.number", { value: 20 }));
});
