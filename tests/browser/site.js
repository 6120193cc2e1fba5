import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "vite";
import { root } from "../../scripts/shell.js";
import { serveFolder } from "./support.js";

/** Builds the demo from dist/ as it would be published, and serves it: `{ url, close }`. */
export async function serveSite() {
  const outDir = mkdtempSync(join(tmpdir(), "kernreg-site-"));
  await build({ root: join(root, "demo"), logLevel: "error", build: { outDir, emptyOutDir: true } });
  const server = await serveFolder(outDir);
  return {
    url: server.url,
    close() {
      server.close();
      rmSync(outDir, { recursive: true });
    },
  };
}
