import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";
import { findBrowser } from "../../scripts/browser.js";

/** The least that the package needs of a Content-Security-Policy. */
export const STRICT_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

/** As the body of a file, makes the server never answer. */
export const STALL = Symbol("stall");

const CONTENT_TYPES = {
  ".css": "text/css",
  ".csv": "text/csv",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Headless Chromium. Close it in `afterAll`. */
export function launchBrowser() {
  return chromium.launch({ executablePath: findBrowser(), args: ["--disable-gpu", "--disable-quic"] });
}

/** Opens `url` in a fresh context. `errors` collects the page's uncaught exceptions. */
export async function openPage(browser, url, contextOptions) {
  const page = await browser.newPage(contextOptions);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(url);
  return { page, errors };
}

/**
 * Serves a folder on a free loopback port, as a plain static host would: `{ url, close }`, with no
 * slash after the url. `files` adds bodies by path or name, and `headers` go with every answer.
 */
export async function serveFolder(folder, { files = {}, headers = {} } = {}) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://127.0.0.1").pathname.replace(/\/$/, "/index.html");
    try {
      const body = files[path] ?? files[path.slice(1)] ?? (await readFile(join(folder, path)));
      if (body === STALL) return;
      const type = CONTENT_TYPES[extname(path)] ?? "application/octet-stream";
      response.writeHead(200, { "content-type": type, ...headers }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
