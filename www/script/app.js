// Loads the Leptos app, and mounts a figure in each slot that is on show.
import { checkCode } from "./code-check.js";
import { loadLesson, loadWasm } from "./download.js";
import { collectingDrafts } from "./drafts.js";
import { restoreFocus } from "./focus.js";
import { betweenPresses, showFrame } from "./frames.js";
import { optionsChanged } from "./options.js";
import { all, root } from "./page.js";
import { progressChanged } from "./progress.js";
import { arrived, idIn, leavingView } from "./router.js";
import { search } from "./search.js";
import { shell } from "./shell.js";
import { offerSharing } from "./sharing.js";
import { letPageWork, once } from "./tasks.js";

/**
 * @typedef {object} App What src/bin/app.rs exports.
 * @property {(lesson: object, host: typeof shell) => void} start It throws if the lesson's file is damaged.
 * @property {(slot: HTMLElement, piece: string, tool: string, words: string) => { free: () => void }} mount
 * @property {() => void} arrived
 * @property {() => void} progressChanged
 * @property {() => void} optionsChanged
 * @property {() => void} collectDrafts
 * @property {(piece: string) => string | undefined} fragmentToShare Undefined if the piece's work is too long for an address.
 * @property {(scenario: unknown) => import("./search.js").Request} searchRequest
 * @property {(scenario: unknown) => object} play
 * @property {() => object} artifact
 * @property {(facts: unknown) => object} diagnose
 * @property {(text: unknown) => object} headers
 */

/** @type {App | undefined} Set once it has started. */
let app;
/** @type {{ free: () => void }[]} */
const figures = [];

const loadModule = once(() => loadWasm("app"));

/** The slots that have no live figure yet. One in a folded piece costs nothing, so it is left out. */
const waitingSlots = () => all("[data-slot]:not([data-live])").filter((slot) => !slot.closest("details:not([open])"));

/** @param {HTMLElement} slot */
const fill = (slot) => {
  if (!app) return showFrame(slot);
  slot.replaceChildren();
  slot.dataset.live = "";
  const { slot: piece = "", tool = "", words = "{}" } = slot.dataset;
  figures.push(app.mount(slot, piece, tool, words));
};

const fillSlots = () => {
  waitingSlots().forEach(fill);
  restoreFocus();
};

/** The reader's own piece comes first, and the page can answer a press between any two figures. */
const takeOverSlots = async () => {
  // The chapter that the reader asked for may still be on its way.
  while (!("routing" in root.dataset)) {
    const slots = waitingSlots();
    if (slots.length === 0) return;
    fill(slots.find(({ dataset }) => dataset.slot === idIn()) ?? slots[0]);
    restoreFocus();
    await letPageWork();
    await betweenPresses();
  }
};

export const followSlots = () => {
  arrived.listen(() => {
    app?.arrived();
    fillSlots();
  });
  document.addEventListener(
    "toggle",
    (event) => event.target instanceof Element && event.target.querySelector("[data-slot]") && fillSlots(),
    true,
  );
  leavingView.listen(() => {
    app?.collectDrafts();
    for (const figure of figures.splice(0)) figure.free();
  });
  offerSharing((piece) => (app ? app.fragmentToShare(piece) : ""));
};

/** @param {Promise<unknown>} firstView The public functions appear only once the page is whole. */
export const startApp = async (firstView) => {
  /** @type {[App, object]} */
  const [loaded, lesson] = await Promise.all([loadModule(), loadLesson()]);
  await firstView;
  await betweenPresses();
  loaded.start(lesson, shell);
  app = loaded;
  progressChanged.listen(app.progressChanged);
  optionsChanged.listen(app.optionsChanged);
  collectingDrafts.listen(app.collectDrafts);
  await takeOverSlots();
  const { play, artifact, diagnose } = app;
  const check = async (/** @type {unknown} */ scenario) =>
    JSON.parse(await search(loaded.searchRequest(scenario), () => true));
  const headers = async (/** @type {unknown} */ text) => loaded.headers(text);
  const checkProgram = async (/** @type {unknown} */ given) =>
    checkCode(JSON.stringify({ api: given ?? null }), () => true);
  Object.assign(window, { cacheLesson: { play, artifact, diagnose, check, checkCode: checkProgram, headers } });
};
