import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { INLINED_WASM, packWasm } from "../../scripts/embed-wasm.js";
import { engineFolder } from "../../scripts/prebuilt.js";

const unpacked = (expression) => Buffer.from(new Function(`return ${expression}`)());

test.each(["core", "multivariate", "image"])(
  "%s unpacks whole, from text that gzips below its bytes",
  (name) => {
    const [, base64] = INLINED_WASM.exec(readFileSync(join(engineFolder, `${name}.js`), "utf8"));
    const bytes = Buffer.from(base64, "base64");
    const packed = packWasm(bytes);
    expect(unpacked(packed).equals(bytes)).toBe(true);
    expect(gzipSync(packed).length).toBeLessThan(0.95 * gzipSync(bytes).length);
  },
);

test("bytes that are no WebAssembly unpack whole too", () => {
  const random = randomLcg(1);
  for (const length of [0, 1, 9, 100, 5000]) {
    const bytes = Buffer.from(Array.from({ length }, () => Math.floor(256 * random())));
    expect(unpacked(packWasm(bytes)).equals(bytes)).toBe(true);
  }
});
