import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const PYTHON = fileURLToPath(new URL("../../../.tools/xblock/bin/python", import.meta.url));
const SERVER = fileURLToPath(new URL("../workbench/serve.py", import.meta.url));

/** What Studio's form sends when a teacher leaves its settings alone, but for a weight that makes a grade read as a score. */
const STUDIO_FORM = {
  display_name: "Caches",
  width: "",
  height: "450",
  has_score: "1",
  weight: "100",
  enable_navigation_menu: "0",
  enable_fullscreen_button: "1",
  navigation_menu_width: "",
};

async function json(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`The workbench answered ${address} with ${response.status}.`);
  return response.json();
}

/** Uploads a SCORM zip to a new unit, as Studio does. */
async function addUnit(url, zip, { popUp = false } = {}) {
  const { unit, studio } = await json(`${url}units`, { method: "POST" });
  const body = new FormData();
  for (const field of Object.entries({ ...STUDIO_FORM, popup_on_launch: popUp ? "1" : "0" })) body.append(...field);
  body.append("file", new Blob([readFileSync(zip)]), "lesson.zip");
  const { errors } = await json(url + studio, { method: "POST", body });
  if (errors.length > 0) throw new Error(`The XBlock refused the package: ${errors}`);

  const addressFor = (learner) => `${url}units/${unit}/${learner}`;
  const record = (learner) => json(`${addressFor(learner)}/record`);
  return {
    /** Opening it signs the learner in, and shows the unit. */
    addressFor,
    /** A SCORM element, as the server has stored it. */
    stored: async (learner, element) => (await record(learner)).data[element],
    /** Every grade that the XBlock has published for the learner. */
    grades: async (learner) => (await record(learner)).grades,
    /** As a teacher's "Delete learner's state". */
    reset: (learner) => json(`${addressFor(learner)}/record`, { method: "DELETE" }),
  };
}

/** Runs Open edX's SCORM XBlock on loopback, with an empty course, until `close` is called. */
export async function startXBlock() {
  if (!existsSync(PYTHON)) throw new Error("The XBlock is not installed. Run these tests with scripts/test-hosts.");
  const folder = mkdtempSync(join(tmpdir(), "cache-lesson-xblock-"));
  // -B keeps compiled files out of the checkout.
  const server = spawn(PYTHON, ["-B", SERVER], { cwd: folder, stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(server, "exit").then(() => rmSync(folder, { recursive: true }));
  const [url] = await Promise.race([once(createInterface(server.stdout), "line"), exited.then(() => [])]);
  if (!url) throw new Error("The XBlock's workbench did not start. Its own message is above.");
  return {
    addUnit: (zip, options) => addUnit(url, zip, options),
    async close() {
      server.stdin.end();
      await exited;
    },
  };
}
