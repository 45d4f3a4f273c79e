// Playwright drives only its own patched WebKit, so this speaks WebDriver to the one that Debian ships.
import { expect } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

const HOST = "127.0.0.1";
const PATIENCE_MS = 30_000;

async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, HOST), "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Everything here is on loopback, which WebKit would ask a proxy for. It also needs no GPU or screen reader. */
function environmentIn(home) {
  const direct = Object.entries(process.env).filter(([name]) => !/_proxy$|^XDG_\w+_HOME$/i.test(name));
  const plain = {
    GDK_BACKEND: "x11",
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    NO_AT_BRIDGE: "1",
    WEBKIT_A11Y_BUS_ADDRESS: "",
  };
  return { ...Object.fromEntries(direct), ...plain, HOME: home };
}

/** Tries until it works, since WebDriver waits for nothing but a page's load. */
async function eventually(attempt) {
  let result;
  await expect(async () => (result = await attempt())).toPass({ intervals: [100], timeout: PATIENCE_MS });
  return result;
}

/** Runs in the page. Finds what is showing and has this text, and brings it clear of any sticky bar. */
function findShowing(selector, text) {
  const isShowing = (element) =>
    (element.closest("select") ?? element).getClientRects().length > 0 &&
    !element.closest("details:not([open]) > :not(summary)");
  const hasText = (element) => [element.ariaLabel, element.textContent].some((name) => name?.trim().startsWith(text));
  const found = [...document.querySelectorAll(selector)].find((element) => isShowing(element) && hasText(element));
  if (!found) throw new Error(`There is no ${selector} showing “${text}”.`);
  (found.closest("select") ?? found).scrollIntoView({ block: "center", behavior: "instant" });
  return found;
}

function browserOf(send) {
  const evaluate = (inPage, ...args) =>
    send("POST", "execute/sync", { script: `return (${inPage})(...arguments)`, args });
  const idOf = (element) => Object.values(element)[0];
  return {
    evaluate,
    goto: (url) => send("POST", "url", { url }),
    textOf: (selector) => evaluate((selector) => document.querySelector(selector)?.innerText ?? "", selector),
    started: () => eventually(async () => expect(await evaluate(() => Boolean(window.cacheLesson))).toBe(true)),

    /** Clicks, with the pointer, the first match whose name starts with the text. */
    click: (selector, text = "") =>
      eventually(async () => send("POST", `element/${idOf(await evaluate(findShowing, selector, text))}/click`, {})),

    /** Later commands go to the frame that these selectors lead to, each inside the last. */
    async enterFrames(...selectors) {
      await send("POST", "frame", { id: null });
      for (const selector of selectors) {
        await eventually(async () => send("POST", "frame", { id: await evaluate(findShowing, selector, "") }));
      }
    },
  };
}

/** Opens WebKitGTK's MiniBrowser, with its files in the folder `home`, until `close` is called. */
export async function startWebKit(home) {
  if (!process.env.DISPLAY) throw new Error("WebKitGTK needs a display. Run these tests with scripts/test-hosts.");
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--host=${HOST}`, `--port=${port}`], {
    env: environmentIn(home),
    stdio: "ignore",
  });
  await once(driver, "spawn");
  const exited = once(driver, "exit");
  const stopDriver = () => driver.kill() && exited;

  async function request(method, path, body) {
    const options = { method, body: body && JSON.stringify(body), signal: AbortSignal.timeout(PATIENCE_MS) };
    const response = await fetch(`http://${HOST}:${port}/${path}`, options);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}. ${value.message}`);
    return value;
  }

  try {
    await eventually(() => request("GET", "status"));
    // With no options, the driver starts the MiniBrowser that it was built with.
    const { sessionId } = await request("POST", "session", { capabilities: {} });
    return {
      ...browserOf((method, path, body) => request(method, `session/${sessionId}/${path}`, body)),
      close: () => request("DELETE", `session/${sessionId}`).finally(stopDriver),
    };
  } catch (error) {
    await stopDriver();
    throw error;
  }
}
