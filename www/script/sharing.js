// The Embed and Full screen buttons beside each figure.
/* global all, bridge, element, root */
/* exported offerSharing */

/** @type {(options: Record<string, string>, title: string, fragment: string) => string} */
const snippet = (options, title, fragment) => {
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

/** @param {string} id */
const openEmbedDialog = (id) => {
  const dialog = /** @type {HTMLDialogElement} */ (element("embed-dialog"));
  const [code, status, copy, close, tooLong] = ["textarea", "[role=status]", ".primary", "[data-close]", "[data-too-long]"].map(
    (selector) => /** @type {HTMLTextAreaElement} */ (dialog.querySelector(selector)),
  );
  const menus = [...dialog.querySelectorAll("select")];
  const write = () => {
    const options = Object.fromEntries(menus.map((menu) => [menu.name, menu.value]));
    if (options.embed === "chapter") options.embed = element(id).dataset.lists?.match(/chapter-\S+/)?.[0] ?? id;
    const title = options.embed ? document.title : (element(id).querySelector("h2, h3")?.textContent ?? "");
    // The lab's run, or a teacher's challenge, travels in the fragment.
    const held = options.embed ? "" : (bridge[`fragmentOf:${id}`]?.("") ?? "");
    tooLong.hidden = held !== "too-long";
    code.value = snippet({ ...options, embed: options.embed || id }, title, tooLong.hidden ? held : "");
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

const offerSharing = () => {
  bridge.snippet = (json) => {
    const { piece, title, fragment } = JSON.parse(json);
    return snippet({ embed: piece }, title, fragment);
  };
  /** @param {Element} control */
  const pieceOf = (control) => control.closest(".piece")?.id ?? "";
  // The link carries what its piece holds now, such as the lab's run or the traffic's settings.
  const updateLinks = () => {
    for (const link of all(".sharing[open] > a")) {
      const held = bridge[`fragmentOf:${pieceOf(link)}`]?.("");
      link.setAttribute("href", held?.startsWith("#") ? held : `#${pieceOf(link)}`);
    }
  };
  for (const name of ["shown", "place"]) bridge.addEventListener(name, updateLinks);
  for (const button of all(".sharing [data-embed]")) button.onclick = () => openEmbedDialog(pieceOf(button));
  for (const button of all("[data-project]")) {
    button.hidden = !document.fullscreenEnabled;
    button.onclick = () => {
      const slot = button.closest(".sharing")?.previousElementSibling;
      slot?.setAttribute("data-title", button.closest(".piece")?.querySelector("h2, h3")?.textContent ?? "");
      slot?.requestFullscreen();
    };
  }
  // Whatever is outside the full-screen element is neither seen nor heard.
  const announcer = element("announcer");
  document.addEventListener("fullscreenchange", () => {
    (document.fullscreenElement ?? document.body).append(announcer);
    /** @type {HTMLElement | undefined} */ (document.fullscreenElement?.querySelector(".primary"))?.focus();
  });
};
