// Emscripten inlines WebAssembly as base64, which gzips a third larger than the bytes themselves because
// it spells a byte differently by its position. Here each byte always has the same spelling: one
// character if it is among the commonest, otherwise two.

/** Where a generated module holds its WebAssembly. */
export const INLINED_WASM = /base64Decode\("([^"]+)"\)/;

/** The ASCII codes that need no escaping in a string literal. The last two start a two-character byte. */
const CODES = Array.from({ length: 92 }, (_, k) => 35 + k).filter((code) => code !== 92);

/** Shipped as source, so it must refer to nothing outside itself. */
function unpack(text, length, byRank) {
  const bytes = new Uint8Array(length);
  for (let at = 0, to = 0; to < length; to++) {
    let code = text.charCodeAt(at++);
    let rank = 0;
    if (code > 124) {
      rank = 89 * (code - 124);
      code = text.charCodeAt(at++);
    }
    bytes[to] = byRank[rank + code - (code > 92 ? 36 : 35)];
  }
  return bytes;
}

/** A JavaScript expression that evaluates to these bytes. */
function packBytes(bytes) {
  const counts = new Array(256).fill(0);
  for (const byte of bytes) counts[byte]++;
  const byRank = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);

  const singles = CODES.length - 2;
  const spellings = [];
  byRank.forEach((byte, rank) => {
    const page = Math.floor(rank / singles);
    const prefix = page > 0 ? String.fromCharCode(CODES[singles + page - 1]) : "";
    spellings[byte] = prefix + String.fromCharCode(CODES[rank % singles]);
  });
  const text = Array.from(bytes, (byte) => spellings[byte]).join("");
  return `(${unpack})("${text}", ${bytes.length}, [${byRank}])`;
}

/** A generated module's source, with its base64 respelled. */
export function respellWasm(glue) {
  const [call, base64] = INLINED_WASM.exec(glue);
  return glue.replace(call, () => packBytes(Buffer.from(base64, "base64")));
}
