// Fetches what the pieces on show need.
/* global all, attempt, bridge, element, fetchedJson, instantiate, mendLinks, once, root */
/* exported lessonText, loadWhatIsShown, pageStarted, tools */

/** @type {string | undefined} */
let lessonJson;
const lessonText = () => (lessonJson ??= element("lesson-data").textContent);

/** @type {(value?: unknown) => void} */
let pageStarted;
const pageStart = new Promise((resume) => (pageStarted = resume));

const restOfLesson = once(async () => {
  const { stills, prose, styles, ...rest } = JSON.parse(await fetchedJson(`words.${root.lang}.json`, "stills"));
  element("tool-styles").textContent = styles;
  for (const holder of all("[data-prose]")) {
    const [piece, name = ""] = [holder.closest(".piece"), holder.dataset.prose];
    holder.innerHTML = prose[piece ? `piece.${piece.id}.${name}` : name];
  }
  mendLinks();
  for (const slot of all(".piece > [data-slot][data-later]:not([data-live])")) {
    slot.querySelector(":scope > .placeholder")?.insertAdjacentHTML("beforebegin", `<div inert>${stills[slot.dataset.slot ?? ""]}</div>`);
  }
  const text = JSON.stringify(rest);
  await pageStart;
  bridge.complete(text);
  return text;
});

const tools = once(async () => {
  const [wasm, rest] = await Promise.all([instantiate("tools"), restOfLesson()]);
  wasm.start(lessonText(), rest, bridge);
  return wasm;
});

bridge.openInLab = (scenario) => attempt(() => tools().then(() => bridge.takeIntoLab(scenario)));

const loadWhatIsShown = () => {
  const slots = all(".open > :is(section, [open]).piece:not([hidden]) > [data-later], .open [data-prose]:empty");
  if (slots.length > 0) attempt(slots.some((slot) => "tool" in slot.dataset) ? tools : restOfLesson);
};
