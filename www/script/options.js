// The reader's theme, motion and language, and links between the site's pages.
import { all, closest, languages, opensNewTab, query, root, settings } from "./page.js";
import { historyEntry, leaveFor, place } from "./router.js";
import { emitter } from "./tasks.js";

/** For each option: its value when its button is off and on, and the system's way to ask for on. */
const TOGGLES = {
  theme: { off: "light", on: "dark", media: matchMedia("(prefers-color-scheme: dark)") },
  motion: { off: "on", on: "off", media: matchMedia("(prefers-reduced-motion: reduce)") },
};

/**
 * The reader's last choice of an option, after storing a new one if it is given.
 * @param {string} name
 * @param {string} [choice]
 */
const remembered = (name, choice) => {
  const key = `cache-lesson:option:1:${name}`;
  try {
    if (choice) localStorage.setItem(key, choice);
    return localStorage.getItem(key);
  } catch {
    return null;
  }
};

for (const [name, { off, on }] of Object.entries(TOGGLES)) {
  const value = [query.get(name), remembered(name)].find((each) => each === off || each === on);
  if (value) root.dataset[name] = value;
}

export const optionsChanged = emitter();

/** @param {keyof typeof TOGGLES} name The reader's own choice comes before the system's. */
export const isOn = (name) =>
  root.dataset[name] ? root.dataset[name] === TOGGLES[name].on : TOGGLES[name].media.matches;

export const startToggles = () => {
  for (const button of all("[data-option]")) {
    const name = /** @type {keyof typeof TOGGLES} */ (button.dataset.option);
    optionsChanged.listen(() => button.setAttribute("aria-pressed", String(isOn(name))));
    button.onclick = () => {
      root.dataset[name] = TOGGLES[name][isOn(name) ? "off" : "on"];
      remembered(name, root.dataset[name]);
      optionsChanged.emit();
    };
  }
  for (const { media } of Object.values(TOGGLES)) media.addEventListener("change", optionsChanged.emit);
  optionsChanged.emit();
};

/** The address decides first, then what this entry of the history showed, then the reader's last choice, then the browser. */
export const wantedLanguage = () => {
  const own = root.lang === languages[0] ? null : root.lang;
  // A teacher can choose the language of homework, and then the browser has no say.
  const browser = "pinned" in settings ? [] : navigator.languages;
  const tags = [query.get("lang"), own, historyEntry()?.language, remembered("language"), ...browser];
  const codes = tags.flatMap((tag) => (tag ? [tag.toLowerCase(), tag.toLowerCase().split("-")[0]] : []));
  return codes.find((code) => languages.includes(code)) ?? languages[0];
};

export const followPageLinks = () =>
  document.addEventListener("click", (event) => {
    const link = closest(event, "a[data-page]");
    if (!(link instanceof HTMLAnchorElement) || opensNewTab(event)) return;
    event.preventDefault();
    const page = link.dataset.page ?? "";
    if (link.hreflang) remembered("language", link.hreflang);
    if (link.hreflang !== root.lang)
      leaveFor(page, link.hreflang || root.lang, link.hash || (page === "teacher" ? "" : place()));
  });
