// Fetches what the page needs later, as the reader comes near it.
/* global all, attempt, bridge, element, fetchedJson, instantiate, once, root */
/* exported lessonText, loadOnApproach */

/** @type {string | undefined} */
let lessonJson;
const lessonText = () => (lessonJson ??= element("lesson-data").textContent);

const laterWords = once(async () => {
  const words = await fetchedJson(`words.${root.lang}.json`, "check.start");
  bridge.addWords(words);
  return words;
});

const tools = once(async () => {
  const [wasm, words] = await Promise.all([instantiate("tools"), laterWords()]);
  wasm.start(lessonText(), words, bridge);
});

bridge.openInLab = (scenario) => attempt(() => tools().then(() => bridge.takeIntoLab(scenario)));

const loadOnApproach = () => {
  /** @param {Element} piece */
  const load = (piece) => attempt(piece.querySelector(":is(section, [open]) > [data-tool]") ? tools : laterWords);
  const near = new IntersectionObserver(
    (entries) => entries.filter((entry) => entry.isIntersecting).forEach((entry) => load(entry.target)),
    { rootMargin: "600px" },
  );
  for (const piece of all(".piece:has([data-later])")) {
    // An embed must know its height before it is scrolled to.
    if ("embed" in root.dataset) load(piece);
    else near.observe(piece);
    piece.addEventListener("toggle", () => load(piece), true);
  }
};
