// The reader's theme, motion and language, and links between the site's pages.
/* global handOver, languages, query, remembered, root, settings, source */
/* exported followPageLinks, wantedLanguage */

for (const [name, values] of Object.entries({ theme: ["light", "dark"], motion: ["on", "off"] })) {
  const value = [query.get(name), remembered(name)].find((value) => values.includes(value ?? ""));
  if (value) root.dataset[name] = value;
}

/** The address decides, then the page's own name, then the reader's last choice, then the browser unless a teacher chose. */
const wantedLanguage = () => {
  const own = root.lang === languages[0] ? null : root.lang;
  const tags = [query.get("lang"), own, remembered("language"), ...("pinned" in settings ? [] : navigator.languages)];
  const codes = tags.flatMap((tag) => (tag ? [tag.toLowerCase(), tag.toLowerCase().split("-")[0]] : []));
  return codes.find((code) => languages.includes(code)) ?? languages[0];
};

/** @param {() => string} place The fragment of where the reader is. */
const followPageLinks = (place) =>
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[data-page]");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const page = link.dataset.page ?? "";
    if (!link.hreflang) return source.visit(page, root.lang, link.hash);
    remembered("language", link.hreflang);
    if (link.hreflang === root.lang) return;
    handOver();
    source.visit(page, link.hreflang, place());
  });
