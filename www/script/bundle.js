// In the one file, the site's files are script elements that hold gzip in base64.
/* global all, keepExcerpt, pageFile, parsed, query, root, source, visit */

/** @type {Map<string | undefined, string>} */
const bundled = new Map();

/** @type {Map<string, HTMLElement>} A page that is put aside keeps its state. */
const bodies = new Map();

/** @param {string} page */
const showBundled = async (page) => {
  const known = bodies.get(page);
  const text = known ? "" : await (await source.fetch(pageFile(page, root.lang))).text();
  const unpacked = new DOMParser().parseFromString(text, "text/html");
  // A parser without script reads this as live markup.
  unpacked.querySelectorAll("noscript").forEach((fallback) => fallback.remove());
  document.title = unpacked.title || document.title;
  document.body = known ?? unpacked.body;
  bodies.set(page, document.body);
  return Boolean(known);
};

root.hidden = true;
root.dataset.bundled = "";

source.fetch = async (name) => {
  const bytes = Uint8Array.from(atob(bundled.get(name) ?? ""), (character) => character.charCodeAt(0));
  const content = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(content, { headers: name.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {} });
};

// A frame with no origin of its own cannot import a blob.
source.import = async (name) =>
  import(`data:text/javascript;charset=utf-8,${encodeURIComponent(await (await source.fetch(name)).text())}`);

source.visit = async (page, language, fragment) => {
  if (language !== root.lang) {
    query.set("lang", language);
    query.set("page", page);
    return location.replace(`?${query}${fragment}`);
  }
  if (page === "index" && !bodies.has(page)) {
    query.delete("page");
    if (query.get("embed") === "read-all") query.delete("embed");
    return location.replace(`?${query}${fragment}`);
  }
  if (!(await showBundled(page))) keepExcerpt();
  visit(fragment || "#");
};

source.open = async (page, language) => {
  try {
    await parsed;
    for (const file of all("script[data-file]")) bundled.set(file.dataset.file, file.textContent);
    root.lang = language;
    await showBundled(query.get("page") === "read-all" ? "read-all" : page);
    return true;
  } finally {
    root.hidden = false;
  }
};
