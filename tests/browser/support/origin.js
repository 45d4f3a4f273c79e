import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";

const HOST = "127.0.0.1";
export const NOTE = "/notes/tea";
export const ELSEWHERE = "/admin/rename";

/**
 * A real HTTP server for the console's note, on loopback. It knows nothing of any cache.
 * Tests set its fields, and read what reached it from `log`.
 *
 * @param {string[]} titles The note's title at first, and after each rename.
 */
export async function startOrigin(titles) {
  const origin = { cacheControl: "max-age=60", vary: true, age: 0, log: [] };
  const note = { renames: 0, version: 1, isPrivate: false };

  origin.rename = () => {
    note.renames += 1;
    note.version += 1;
  };
  origin.makePrivate = () => {
    note.isPrivate = true;
    note.version += 1;
  };

  function answer({ method, headers }) {
    const role = headers.cookie.replace("role=", "");
    if (note.isPrivate && role === "public") return { status: 403, headers: { "Cache-Control": "no-store" } };

    if (method === "POST") {
      origin.rename();
      return { status: 204 };
    }
    const body = `${titles[note.renames]} (v${note.version}, ${headers["accept-language"]}, ${role})`;
    const tag = `W/"${createHash("sha256").update(body).digest("hex").slice(0, 12)}"`;
    const sent = { "Cache-Control": origin.cacheControl, ETag: tag, Age: origin.age };
    if (origin.vary) sent.Vary = "Accept-Language, Cookie";
    return headers["if-none-match"] === tag ? { status: 304, headers: sent } : { status: 200, headers: sent, body };
  }

  const server = createServer((request, response) => {
    // A Date has whole seconds only, which would add up to one to a stored response's age.
    response.sendDate = false;
    if (![NOTE, ELSEWHERE].includes(request.url)) {
      response.writeHead(200, { "Content-Type": "text/html" }).end();
      return;
    }
    const { status, headers = {}, body } = answer(request);
    origin.log.push({
      request: { line: `${request.method} ${request.url}`, headers: request.headers },
      response: { status, headers, body },
    });
    response.writeHead(status, headers).end(body);
  });
  await once(server.listen(0, HOST), "listening");

  origin.url = `http://${HOST}:${server.address().port}/`;
  origin.close = async () => {
    server.close();
    server.closeAllConnections();
    await once(server, "close");
  };
  return origin;
}
