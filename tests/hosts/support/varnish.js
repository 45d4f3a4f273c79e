import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const HOST = "127.0.0.1";

/** Takes out Varnish's own caution about cookies and its default grace, neither of which RFC 9111 has. */
const BY_THE_RFC = {
  vcl: 'sub vcl_recv { if (req.method == "PURGE") { ban("obj.status != 0"); return (synth(204)); } return (hash); }',
  options: ["-p", "default_grace=0"],
};

/** Knows nothing of any cache. It sends what the test has put in `origin`. */
async function startOrigin() {
  const origin = {
    cacheControl: "public, max-age=30",
    vary: true,
    marksPrivate: true,
    version: 1,
    isPrivate: false,
    requests: 0,
  };
  const server = createServer((request, response) => {
    const role = request.headers.cookie.replace("role=", "");
    const isDenied = origin.isPrivate && role === "public";
    const control = isDenied
      ? "no-store"
      : origin.isPrivate && origin.marksPrivate
        ? "private, max-age=30"
        : origin.cacheControl;
    origin.requests += 1;
    // Its clock is not the one that Varnish is given.
    response.sendDate = false;
    response.writeHead(isDenied ? 403 : 200, { "Cache-Control": control, ...(origin.vary && { Vary: "Cookie" }) });
    response.end(isDenied ? "" : `(v${origin.version}, ${role})`);
  });
  await once(server.listen(0, HOST), "listening");
  return { origin, server };
}

/** A Varnish on a free loopback port, in front of an origin of its own. Its clock stands still but for `wait`. */
export async function startVarnish({ vcl, options } = BY_THE_RFC) {
  const [{ origin, server }, folder] = [await startOrigin(), mkdtempSync(join(tmpdir(), "cache-lesson-"))];
  const [clock, program, state] = ["clock", "default.vcl", "state"].map((name) => join(folder, name));
  let now = Date.now();
  const wait = (seconds) => {
    now += seconds * 1000;
    writeFileSync(`${clock}.next`, new Date(now).toISOString().slice(0, 19).replace("T", " "));
    renameSync(`${clock}.next`, clock);
  };
  wait(0);
  writeFileSync(program, `vcl 4.1; backend origin { .host = "${HOST}"; .port = "${server.address().port}"; } ${vcl}`);

  const library = execFileSync("faketime", ["-m", "-f", "+0", "printenv", "LD_PRELOAD"], { encoding: "utf8" }).trim();
  // libc comes next so that its allocator is used. Varnish's own, jemalloc, deadlocks with faketime.
  const env = {
    ...process.env,
    TZ: "UTC",
    LD_PRELOAD: `${library} libc.so.6`,
    FAKETIME_TIMESTAMP_FILE: clock,
    FAKETIME_NO_CACHE: "1",
    DONT_FAKE_MONOTONIC: "1",
  };
  const varnish = spawn(
    "varnishd",
    ["-d", "-j", "none", "-n", state, "-T", "none", "-a", `${HOST}:0`, "-f", program, "-s", "malloc,16m", ...options],
    { env },
  );
  varnish.stdin.write("start\ndebug.listen_address\n");
  let port;
  for await (const line of createInterface(varnish.stdout)) if ((port = line.match(/127\.0\.0\.1 (\d+)/)?.[1])) break;
  if (!port) throw new Error("Varnish did not start.");

  const send = (method, role) =>
    fetch(`http://${HOST}:${port}/notes/tea`, { method, headers: { Cookie: `role=${role}`, Connection: "close" } });
  return {
    origin,
    wait,
    purge: () => send("PURGE", "public"),
    async get(role) {
      const response = await send("GET", role);
      return { status: response.status, age: Number(response.headers.get("age")), body: await response.text() };
    },
    async close() {
      varnish.stdin.end();
      await once(varnish, "exit");
      server.close().closeAllConnections();
      rmSync(folder, { recursive: true });
    },
  };
}
