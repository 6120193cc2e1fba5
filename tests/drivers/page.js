import { entryPoints } from "../../scripts/entry-points.js";
import { serveFolder } from "../browser/support.js";

/** What a page needs to import the package by name from the folder `dist`, with no bundler. */
export function importMap(dist) {
  const imports = entryPoints.map(({ specifier, name }) => [specifier, `${dist}/${name}.js`]);
  return `<script type="importmap">${JSON.stringify({ imports: Object.fromEntries(imports) })}</script>`;
}

/** Serves `folder`, and shows a page on which the exports of `module` are global. Gives the server. */
export async function visitModule(browser, { folder, dist, module, headers }) {
  const page = `<!doctype html><meta charset="utf-8">${importMap(dist)}
    <script>var loaded = import("${module}").then((all) => void Object.assign(globalThis, all));</script>`;
  const server = await serveFolder(folder, { files: { "/index.html": page }, headers });
  await browser.visit(server.url);
  await browser.evaluate(() => globalThis.loaded);
  return server;
}
