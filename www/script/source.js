// Where the site's files and pages come from. The one file replaces these functions with its own.
import { languages, root, settings } from "./page.js";

/** @type {(page: string, language: string) => string} */
export const pageFile = (page, language) => (language === languages[0] ? `${page}.html` : `${page}.${language}.html`);

/** @type {(name: string) => string} The folder's name is a hash of the site, so a page never receives another version's file. */
const addressOf = (name) => new URL(`v-${settings.stamp}/${name}${source.cacheBuster}`, location.href).href;

export const source = {
  /** It changes after a failed download, which the browser may have cached. */
  cacheBuster: "",

  /** @param {string} name */
  fetch: (name) => fetch(addressOf(name)),

  /** @type {(name: string, fragment: string) => Promise<any>} Each fragment gives another copy of the module. */
  import: (name, fragment) => import(addressOf(name) + fragment),

  /** @type {(page: string, language: string, options: URLSearchParams) => string} */
  pageAddress(page, language, options) {
    if (language !== languages[0]) options.delete("lang");
    else if (language !== root.lang) options.set("lang", language);
    return [pageFile(page, language), String(options)].filter(Boolean).join("?");
  },

  /** @type {(page: string, language: string) => Promise<boolean>} False if the browser must go to another file for it. */
  open: async (page, language) => page === settings.page && language === root.lang,
};
