// The script of the one file, in which the site's files are script elements that hold gzip in base64.
import { all, parsed, query, root } from "./page.js";
import { pageFile, source } from "./source.js";
import { start } from "./start.js";

/** @type {Map<string | undefined, string>} */
const files = new Map();

source.fetch = async (name) => {
  const bytes = Uint8Array.from(atob(files.get(name) ?? ""), (character) => character.charCodeAt(0));
  const content = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(content, { headers: name.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {} });
};

// A frame with no origin of its own cannot import a blob.
source.import = async (name, fragment) =>
  import(
    `data:text/javascript;charset=utf-8,${encodeURIComponent(await (await source.fetch(name)).text())}${fragment}`
  );

source.pageAddress = (page, language, options) => {
  options.set("lang", language);
  options.set("page", page);
  return `?${options}`;
};

source.open = async (page, language) => {
  try {
    await parsed;
    for (const file of all("script[data-file]")) files.set(file.dataset.file, file.textContent);
    const text = await (
      await source.fetch(pageFile(query.get("page") === "read-all" ? "read-all" : page, language))
    ).text();
    const unpacked = new DOMParser().parseFromString(text, "text/html");
    // A parser without script reads this as live markup.
    for (const fallback of all("noscript", unpacked)) fallback.remove();
    root.lang = language;
    document.title = unpacked.title;
    document.body = unpacked.body;
    return true;
  } finally {
    root.hidden = false;
  }
};

root.hidden = true;
root.dataset.bundled = "";
start();
