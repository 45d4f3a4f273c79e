// Loads the teacher's packer, and the files of the site that it packs.
import { download, loadWasm, noteFailure } from "./download.js";
import { element, settings } from "./page.js";
import { once } from "./tasks.js";

/**
 * @typedef {object} Packer What src/bin/packer.rs exports.
 * @property {() => string[]} needs
 * @property {(name: string, bytes: Uint8Array) => void} add
 * @property {(homework: string, isScorm: boolean, fingerprint: string) => Uint8Array} finish It throws if a file is damaged.
 */

const loadModule = once(() => loadWasm("packer"));

/** @type {(homework: string, isScorm: boolean) => Promise<Uint8Array>} */
export const packHomework = async (homework, isScorm) => {
  try {
    /** @type {Packer} */
    const packer = new (await loadModule()).Packer(settings.languages);
    await Promise.all(
      packer.needs().map(async (name) => packer.add(name, new Uint8Array(await (await download(name)).arrayBuffer()))),
    );
    return packer.finish(homework, isScorm, element("homework").dataset.fingerprint ?? "");
  } catch (error) {
    noteFailure();
    throw error;
  }
};
