import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SITE = join(ROOT, "target/site");

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
};

/** Serves a folder as GitHub Pages does: gzipped, and open to other origins. */
export async function serve(folder, { under = "/", headers = { "Access-Control-Allow-Origin": "*" } } = {}) {
  const sent = [];
  const zipped = new Map();
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    try {
      if (!path.startsWith(under)) throw new Error("outside the site");
      if (!zipped.has(path))
        zipped.set(path, gzipSync(await readFile(join(folder, path.slice(under.length)))));
    } catch {
      response.writeHead(404).end();
      return;
    }
    sent.push({ path, bytes: zipped.get(path).length });
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(200, { ...headers, "Content-Type": type, "Content-Encoding": "gzip" });
    response.end(zipped.get(path));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return {
    url: `http://127.0.0.1:${server.address().port}${under}`,
    sent,
    close: () => server.close().closeAllConnections(),
  };
}
