import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, resolve, sep } from "node:path";

// The headless shell opens no browser window, so it starts a test in less than half the time.
const COMMANDS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MACOS_APPS = [
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

// Left to itself, Chromium calls its maker's hosts at every start.
const QUIET_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-gpu",
  "--disable-quic",
  "--disable-sync",
  "--no-first-run",
];

function placesOnPath(command) {
  return (process.env.PATH ?? "").split(delimiter).map((folder) => resolve(folder, command));
}

/** What the user chose, or else the usual places. */
function candidates(chosen, usual) {
  if (chosen) return chosen.includes(sep) ? [resolve(chosen)] : placesOnPath(chosen);
  return usual;
}

// Being there is not enough: Ubuntu's chromium-browser can be a stub that asks for a snap.
function starts(path) {
  return existsSync(path) && spawnSync(path, ["--version"], { timeout: 30_000 }).status === 0;
}

/** The path of a Chromium that starts, or undefined. */
export function findChromium() {
  return candidates(process.env.CHROMIUM, [...COMMANDS.flatMap(placesOnPath), ...MACOS_APPS]).find(starts);
}

/** The path of a Firefox that starts, or undefined. */
export function findFirefox() {
  const usual = [
    ...["firefox-esr", "firefox"].flatMap(placesOnPath),
    "/Applications/Firefox.app/Contents/MacOS/firefox",
  ];
  return candidates(process.env.FIREFOX, usual).find(starts);
}

/** Options for Playwright's `launch`. */
export function launchOptions() {
  const executablePath = findChromium();
  if (!executablePath) {
    throw new Error("No Chromium starts. Run scripts/test to install one, or set CHROMIUM to its full path.");
  }
  return { executablePath, args: QUIET_FLAGS };
}
