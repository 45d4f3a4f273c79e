// Where the site's files and pages come from.
/* global framed, query, root, settings */
/* exported languages, pageFile, source */

/** @typedef {{ default: (options: object) => Promise<unknown> } & Record<string, any>} Wasm */

const languages = settings.languages.split(" ");

/** @type {(page: string, language: string) => string} */
const pageFile = (page, language) => (language === languages[0] ? `${page}.html` : `${page}.${language}.html`);

/** @type {(name: string) => string} The address of a file of the site carries a hash of the site's content. */
const addressOf = (name) => new URL(`${name}?v=${settings.stamp}${source.bypass}`, location.href).href;

const source = {
  /** Changes every address after a failure, which the browser may have cached. */
  bypass: "",
  /** @param {string} name */
  fetch: (name) => fetch(addressOf(name)),

  /** @type {(name: string) => Promise<Wasm>} */
  import: (name) => import(addressOf(name)),

  /**
   * Goes to another page, with this one's options.
   * @type {(page: string, language: string, fragment: string, replace?: boolean) => void}
   */
  visit(page, language, fragment, replace = framed) {
    const options = new URLSearchParams(query);
    if (language !== languages[0]) options.delete("lang");
    else if (language !== root.lang) options.set("lang", language);
    const address = new URL(pageFile(page, language) + fragment, location.href);
    address.search = options.toString();
    location[replace ? "replace" : "assign"](address);
  },

  /**
   * Sees that this page is showing in this language. False if the browser is leaving for it.
   * @type {(page: string, language: string) => Promise<boolean>}
   */
  async open(page, language) {
    if (page === settings.page && language === root.lang) return true;
    source.visit(page, language, location.hash, true);
    return false;
  },
};
