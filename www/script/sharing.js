// The Embed and Full screen buttons beside each figure.
import { pieceById } from "./outline.js";
import { all, closest, element, root } from "./page.js";
import { moved } from "./router.js";

/** @typedef {(piece: string) => string | undefined} FragmentOf Empty if the piece holds no work, and undefined if that is too long. */

/** @type {(options: Record<string, string>, title: string, fragment: string) => string} */
export const snippet = (options, title, fragment) => {
  const address = new URL(location.pathname + fragment, location.href);
  const given = Object.entries({ ...options, lang: root.lang }).filter(([, value]) => value);
  address.search = new URLSearchParams(given).toString();
  const style = "width: 100%; height: 640px; border: 0";
  const attributes = { src: address.href, title, "data-cache-lesson": "", allow: "fullscreen; clipboard-write", style };
  const [frame, script] = [document.createElement("iframe"), document.createElement("script")];
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  Object.assign(script, { src: new URL("embed.js", address), async: true });
  return element("embed-dialog") ? `${frame.outerHTML}\n${script.outerHTML}` : frame.outerHTML;
};

/** @type {(id: string, fragmentOf: FragmentOf) => void} */
const openEmbedDialog = (id, fragmentOf) => {
  const dialog = /** @type {HTMLDialogElement} */ (element("embed-dialog"));
  const [code, status, copy, close, tooLong] = [
    "textarea",
    "[role=status]",
    ".primary",
    "[data-close]",
    "[data-too-long]",
  ].map((selector) => /** @type {HTMLTextAreaElement} */ (dialog.querySelector(selector)));
  const menus = [...dialog.querySelectorAll("select")];
  const write = () => {
    const options = Object.fromEntries(menus.map((menu) => [menu.name, menu.value]));
    if (options.embed === "chapter") options.embed = pieceById(id)?.chapter ?? id;
    const title = options.embed ? document.title : (element(id).querySelector("h2, h3")?.textContent ?? "");
    // The lab's run, or a teacher's challenge, travels in the fragment.
    const held = options.embed ? "" : fragmentOf(id);
    tooLong.hidden = held !== undefined;
    code.value = snippet({ ...options, embed: options.embed || id }, title, held ?? "");
    status.textContent = "";
  };
  menus[0].value = "";
  write();
  dialog.onchange = write;
  close.onclick = () => dialog.close();
  copy.onclick = async () => {
    code.select();
    const copied = await navigator.clipboard?.writeText(code.value).then(
      () => true,
      () => false,
    );
    status.textContent = copy.dataset[copied ? "copied" : "failed"] ?? "";
  };
  dialog.showModal();
};

/** @param {FragmentOf} fragmentOf */
export const offerSharing = (fragmentOf) => {
  /** @param {Element} control */
  const pieceOf = (control) => control.closest(".piece")?.id ?? "";
  // The link carries what its piece holds now, such as the lab's run or the traffic's settings.
  const updateOpenMenus = () => {
    for (const link of all(".sharing[open] > a"))
      link.setAttribute("href", fragmentOf(pieceOf(link)) || `#${pieceOf(link)}`);
    for (const button of all(".sharing[open] [data-project]")) button.hidden = !document.fullscreenEnabled;
  };
  moved.listen(updateOpenMenus);
  document.addEventListener("toggle", updateOpenMenus, true);
  document.addEventListener("click", (event) => {
    const button = closest(event, ".sharing button");
    if (!button) return;
    if ("embed" in button.dataset) return openEmbedDialog(pieceOf(button), fragmentOf);
    const slot = button.closest(".sharing")?.previousElementSibling;
    slot?.setAttribute("data-title", button.closest(".piece")?.querySelector("h2, h3")?.textContent ?? "");
    slot?.requestFullscreen();
  });
  // Whatever is outside the full-screen element is neither seen nor heard.
  const announcer = element("announcer");
  document.addEventListener("fullscreenchange", () => {
    (document.fullscreenElement ?? document.body).append(announcer);
    /** @type {HTMLElement | undefined} */ (document.fullscreenElement?.querySelector(".primary"))?.focus();
  });
};
