import { CAUSES, uncollected } from "./support/complaints.js";
import { test as base, expect } from "./support/fixtures.js";
import { goTo } from "./support/hosting.js";
import { choose } from "./support/lab.js";
import { announcer, doneMarks, downloaded, lessonData, open, openPiece, press, unfold } from "./support/lesson.js";

const test = base.extend({
  lesson: async ({ page }, use) => {
    await open(page);
    await use(await lessonData(page));
  },
  say: ({ lesson }, use) => use(lesson.say),
  form: async ({ page, lesson }, use) => use(await openPiece(page, lesson.ofKind("diagnosis")[0].id)),
});

const ALL_CAUSES = [
  "stale-entry",
  "wrong-key",
  "private-entry",
  "another-layer",
  "over-eviction",
  "cached-absence",
  "entry-ahead",
];
const STALE = {
  sourceId: "guide-42",
  sourceVersion: 2,
  key: "article:public:guide-42",
  cacheVersion: 1,
  eventState: "pending",
  visibility: "public",
};

const field = (form, name) => form.getByRole("textbox", { name, exact: true });
const branch = (form, say, cause) => form.locator(".flow > li").filter({ hasText: say(`cause.${cause}`) });
const leading = (say, cause) => say("diagnosis.leading", { cause: say(`cause.${cause}`) });
const jsonPanel = (form) => unfold(form, "Paste or copy as JSON");
const diagnose = (page, facts) => page.evaluate((input) => window.cacheLesson.diagnose(input), facts);

async function expectVerdicts(form, say, verdicts) {
  for (const [cause, verdict] of Object.entries(verdicts)) {
    await expect(branch(form, say, cause).locator(".tag"), cause).toHaveText(say(`diagnosis.${verdict}`));
  }
}

async function paste(form, text) {
  const panel = await jsonPanel(form);
  await field(panel, "Facts as JSON").fill(text);
  await press(panel, "Load");
}

test.describe("the form", () => {
  test("typed facts light their cause, and Clear makes every cause unknown", async ({ page, form, say }) => {
    await field(form, "Database's version, or none").fill("2");
    await field(form, "Entry's version, none or not-found").fill("1");
    await expectVerdicts(form, say, { "stale-entry": "supported", "another-layer": "ruled-out" });
    await expect(form).toContainText(say("first-step.stale-entry"));
    await expect(announcer(page)).toHaveText(leading(say, "stale-entry"));

    await choose(form, "Visibility in the database", "private");
    await expect(form).toContainText(leading(say, "private-entry"));

    await press(form, "Clear");
    await expect(field(form, "Database's version, or none")).toHaveValue("");
    await expectVerdicts(form, say, Object.fromEntries(ALL_CAUSES.map((cause) => [cause, "unknown"])));
  });

  test("a fact that is left empty stays unknown, which is not none", async ({ form, say }) => {
    await field(form, "Database's version, or none").fill("2");
    await choose(form, "Visibility in the database", "private");
    await field(form, "Entry's version, none or not-found").fill("none");
    await expectVerdicts(form, say, { "private-entry": "ruled-out", "another-layer": "supported" });

    await field(form, "Entry's version, none or not-found").fill(" ");
    for (const cause of ["stale-entry", "private-entry", "another-layer"]) {
      await expect(branch(form, say, cause)).toContainText(
        say("diagnosis.missing", { facts: say("fact.cacheVersion") }),
      );
    }
    await expect(form).toContainText(say("diagnosis.nothing"));
  });

  test("an unreadable value is named, and the chart claims nothing meanwhile", async ({ form, say }) => {
    await paste(form, JSON.stringify(STALE));
    await field(form, "Database's version, or none").fill("two");
    await expect(form.locator(".heading")).toHaveText(/Database's version.*two/);
    await expectVerdicts(form, say, { "stale-entry": "unknown" });
  });

  test("pasted facts may be untidy, and the ignored fields are listed", async ({ form, say }) => {
    await paste(
      form,
      JSON.stringify({ ...STALE, cacheVersion: " 1 ", eventState: "LOST", reader: null, host: "web-3" }),
    );
    await expect(form).toContainText(say("diagnosis.ignored", { fields: "host" }));
    await expect(field(form, "Row id")).toHaveValue("guide-42");
    await expect(form.getByRole("combobox", { name: "Last event" })).toHaveValue("lost");
    await expectVerdicts(form, say, {
      "stale-entry": "supported",
      "private-entry": "ruled-out",
      "wrong-key": "unknown",
    });
  });

  test("a bad paste says why and leaves the form as it was", async ({ page, form, say }) => {
    await paste(form, JSON.stringify(STALE));
    for (const [text, reason] of [
      ['{"sourceId": "other",', "stops too early"],
      ["[]", "must be an object"],
      ['{"sourceId": "other", "visibility": "secret"}', /visibility.*secret/],
    ]) {
      await paste(form, text);
      await expect(announcer(page)).toContainText(reason);
      await expect(field(form, "Row id")).toHaveValue("guide-42");
      await expect(form).toContainText(leading(say, "stale-entry"));
    }
  });

  test("facts from the lab follow its run, and download as input for diagnose", async ({ page, form, say }) => {
    const inLab = async (...names) => {
      await press(await goTo(page, "lab"), ...names);
      await goTo(page, "diagnosis");
    };
    await inLab("Read", "Write", "Read");
    await press(form, "Take the facts from the lab");
    await expect(field(form, "Database's version, or none")).toHaveValue("2");
    await expect(field(form, "Entry's version, none or not-found")).toHaveValue("1");
    await expect(form).toContainText(leading(say, "stale-entry"));
    const { causes, ignored } = await diagnose(page, await downloaded(await jsonPanel(form)));
    expect([causes["stale-entry"].verdict, ignored]).toEqual(["supported", []]);

    await inLab("Deliver event");
    await press(form, "Take the facts from the lab");
    await expect(field(form, "Entry's version, none or not-found")).toHaveValue("none");
    await expectVerdicts(form, say, { "stale-entry": "ruled-out" });
  });
});

test.describe("cacheLesson.diagnose", () => {
  test("gives each cause its verdict and the facts that would decide it", async ({ page, say }) => {
    expect((await diagnose(page, STALE)).causes).toMatchObject({
      "stale-entry": { verdict: "supported", missing: [], advice: say("first-step.stale-entry") },
      "wrong-key": { verdict: "unknown", missing: ["builtFor", "expectedKey", "reader"] },
      "private-entry": { verdict: "ruled-out", missing: [] },
      "another-layer": { verdict: "ruled-out", missing: [] },
      "over-eviction": { verdict: "unknown", missing: ["eventVersion", "removedVersion"] },
    });
    for (const cacheVersion of [undefined, null, ""]) {
      const { causes } = await diagnose(page, { ...STALE, cacheVersion });
      expect(causes["stale-entry"]).toMatchObject({ verdict: "unknown", missing: ["cacheVersion"] });
    }
  });

  test("warns of a contradiction, throws on an unreadable value, and goes on working", async ({ page, say }) => {
    await expect(diagnose(page, { ...STALE, sourceVersion: "two" })).rejects.toThrow(/Error: sourceVersion.*two/);
    await expect(diagnose(page, { ...STALE, cacheVersion: "2026-01-31T09:00:00Z" })).rejects.toThrow(
      say("error.mixed-versions", { number: "sourceVersion", time: "cacheVersion" }),
    );
    expect((await diagnose(page, { ...STALE, eventVersion: 3 })).warnings).toEqual([say("warning.event-newer")]);
  });
});

test.describe("complaints", () => {
  const feedback = (complaint) => complaint.locator(".verdict");

  async function collectAll(complaint) {
    for (let left = await uncollected(complaint).count(); left > 0; left -= 1) {
      await uncollected(complaint).first().press("Enter");
      await expect(complaint.locator("td:focus")).toHaveCount(1);
    }
  }

  test("there is one for each cause, and one that cannot be decided", ({ lesson }) => {
    const causes = lesson.ofKind("complaint").map(({ id }) => CAUSES[id]);
    expect(causes.sort()).toEqual([...ALL_CAUSES, "undecided"].sort());
  });

  for (const [id, cause] of Object.entries(CAUSES)) {
    test(`${id} yields only to "${cause}", and only once the facts are in hand`, async ({ page, say }) => {
      const complaint = await openPiece(page, id);
      const pick = (key) => complaint.getByRole("button", { name: say(key), exact: true }).press("Enter");
      await pick(`cause.${cause}`);
      await expect(feedback(complaint)).toContainText(say("complaint.collect-first").split("{")[0]);

      await collectAll(complaint);
      for (const other of Object.values(CAUSES).filter((each) => each !== cause)) {
        await pick(`cause.${other}`);
        await expect(feedback(complaint), other).toContainText("Not quite.");
      }
      await pick(`cause.${cause}`);
      await expect(complaint.locator(".feedback:focus"), "focus gives no answer away").toContainText("Right.");

      await pick("complaint.action.purge");
      await expect(complaint.locator("button.wrong:focus + .verdict")).toContainText(say("complaint.why.purge"));
      await expect(complaint).not.toContainText(say(`piece.${id}.reveal`));
      expect(await doneMarks(page)).toEqual([]);

      await pick(`complaint.action.${cause}`);
      await expect(complaint).toContainText(say(`piece.${id}.reveal`));
      await expect.poll(() => doneMarks(page)).toEqual([id]);
    });
  }
});

for (const [id, file] of [
  ["checklist", "index.html"],
  ["review", "index.html"],
  ["review", "index.ru.html"],
  ["review", "index.tr.html"],
]) {
  test(`${id} of ${file} prints alone, on one sheet of A4 or Letter`, async ({ page }) => {
    await open(page, `${file}#${id}`);
    const print = () => page.locator(`#${id} .slot button`).click();
    await page.evaluate(() => (window.print = () => (window.printed = true)));
    const sheets = async (format) => {
      const pdf = await page.pdf({ format, margin: { top: "2cm", right: "2cm", bottom: "2cm", left: "2cm" } });
      return pdf.toString("latin1").match(/\/Type\s*\/Page\b/g).length;
    };

    for (const format of ["A4", "Letter"]) {
      await print();
      expect(await sheets(format), format).toBe(1);
    }
    expect(await page.evaluate(() => window.printed)).toBe(true);
    await expect(page.locator("[data-printing]"), "the next print is of the whole lesson").toHaveCount(0);

    await print();
    await page.emulateMedia({ media: "print" });
    await expect(page.locator(".piece:visible")).toHaveId(id);
    await expect(page.locator(`#${id} li`)).toHaveCount(id === "review" ? 13 : 8);
  });
}

test("a mechanism opens its run, which its remedy mends", async ({ form, say }) => {
  await paste(form, '{"sourceVersion":2,"cacheVersion":1,"eventState":"none"}');
  await expect(form.locator(".mechanisms li").first()).toContainText(say("observation.never-told"));
  await form.locator(".mechanisms button").first().click();
  await expect(form.locator(".trace .narration")).toContainText("Old data does not stay");
  await form.getByLabel("With the fix").check();
  await expect(form.locator(".trace .narration")).not.toContainText("Old data does not stay");
  await press(form, "Clear");
  await expect(form.locator(".trace")).toHaveCount(0);
});

test("headers that are pasted as facts go on to the header reader", async ({ page, form }) => {
  await paste(form, "cache-control: max-age=600\nage: 590");
  await expect(announcer(page)).toContainText("header reader");
  await form.getByRole("link", { name: "Open the header reader" }).click();
  await expect(page.locator("#headers .holders")).toContainText("for another 10 s");
});

test("every fact that counts is in sight, and is asked for by its label", async ({ form, say }) => {
  await expect(branch(form, say, "wrong-key")).toContainText(say("fact.builtFor"));
  await expect(form.locator(".flow")).not.toContainText(/builtFor|cacheVersion/);
  await press(form, "Take the facts from the lab");
  await expect(field(form, say("fact.expectedKey"))).toHaveValue("article:public:tea");
  await field(form, say("fact.cacheVersion")).fill("soon");
  await expect(form.locator(".heading")).toContainText(`“${say("fact.cacheVersion")}” is "soon"`);
});

test("the form reads the version 2.0 as the command does", async ({ form, say }) => {
  const panel = await jsonPanel(form);
  await panel.getByRole("textbox").fill('{"sourceVersion":2.0,"cacheVersion":1}');
  await press(panel, "Load");
  await expect(form.locator(".heading")).toHaveText(leading(say, "stale-entry"));
});

test("a version that JavaScript has rounded is refused, and the same in quotes is exact", async ({ page }) => {
  await open(page);
  const quoted = { sourceVersion: "1709632802123456789", cacheVersion: "1709632802123456700" };
  await expect(diagnose(page, { ...quoted, cacheVersion: Number(quoted.cacheVersion) })).rejects.toThrow(
    /cacheVersion.*in quotes/,
  );
  expect((await diagnose(page, quoted)).causes["stale-entry"].verdict).toBe("supported");
});
