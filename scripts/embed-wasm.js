// Spells WebAssembly as text that gzips well. Base64 gzips a third larger than the bytes themselves, because
// it spells a byte differently by its position. Here the bytes are dealt into streams of their own kind, and
// in a stream each always has the same spelling: one character if it is among the commonest, otherwise two.
import { codeLength, READER } from "./wasm-streams.js";

/** Where a generated module holds its WebAssembly. */
export const INLINED_WASM = /base64Decode\("([^"]+)"\)/;

/** The ASCII codes that need no escaping in a string literal. The last two start a two-character byte. */
const CODES = Array.from({ length: 92 }, (_, k) => 35 + k).filter((code) => code !== 92);
const SINGLES = CODES.length - 2;

/** The ranks at which tiers start. Ordered only by tier, an alphabet is as good and far shorter to ship. */
const TIERS = [0, 8, 32, SINGLES];

/** Shipped as source, so it must refer to nothing outside itself: not even to TextEncoder, which jsdom lacks. */
function unpack({ text, starts, tiers, streamOf, transitions, codeEnd, length }) {
  const alphabets = new Uint8Array(256 * tiers.length);
  let filled = 0;
  for (const tier of tiers) {
    for (const digit of "0123") {
      for (let byte = -1; (byte = tier.indexOf(digit, byte + 1)) >= 0;) alphabets[filled++] = byte;
    }
  }
  const bytes = new Uint8Array(length);
  for (let to = 0, state = 0; to < length; to++) {
    const stream = to < codeEnd ? streamOf[state] : 0;
    let code = text.charCodeAt(starts[stream]++);
    let place = 256 * stream;
    if (code > 124) {
      place += 89 * (code - 124);
      code = text.charCodeAt(starts[stream]++);
    }
    const byte = alphabets[place + code - (code > 92 ? 36 : 35)];
    bytes[to] = byte;
    state = transitions.charCodeAt(256 * state + byte) - 35;
  }
  return bytes;
}

/** What follows the code, and then the code in the reader's streams. */
function deal(bytes, codeEnd) {
  const streams = Array.from({ length: Math.max(...READER.streamOf) + 1 }, () => []);
  streams[0] = [...bytes.subarray(codeEnd)];
  let state = 0;
  for (const byte of bytes.subarray(0, codeEnd)) {
    streams[READER.streamOf[state]].push(byte);
    state = READER.transitions[256 * state + byte];
  }
  return streams;
}

/** A stream as text, and each byte's tier as a digit, from which its alphabet follows. */
function spell(stream) {
  const counts = new Array(256).fill(0);
  for (const byte of stream) counts[byte]++;
  const byCount = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const tier = counts.map((_, byte) => TIERS.findLastIndex((first) => byCount.indexOf(byte) >= first));
  const alphabet = [...counts.keys()].sort((a, b) => tier[a] - tier[b]);

  const spellings = [];
  alphabet.forEach((byte, rank) => {
    const page = Math.floor(rank / SINGLES);
    const prefix = page > 0 ? String.fromCharCode(CODES[SINGLES + page - 1]) : "";
    spellings[byte] = prefix + String.fromCharCode(CODES[rank % SINGLES]);
  });
  return { text: stream.map((byte) => spellings[byte]).join(""), tier: tier.join("") };
}

/** A JavaScript expression that evaluates to this module's bytes. */
export function packWasm(bytes) {
  const codeEnd = codeLength(bytes);
  const packed = { text: "", starts: [], tiers: [], codeEnd, length: bytes.length };
  for (const { text, tier } of deal(bytes, codeEnd).map(spell)) {
    packed.starts.push(packed.text.length);
    packed.tiers.push(tier);
    packed.text += text;
  }
  const transitions = READER.transitions.map((state) => String.fromCharCode(35 + state)).join("");
  return `(${unpack})(${JSON.stringify({ ...packed, streamOf: READER.streamOf, transitions })})`;
}

/** A generated module's source, with its base64 respelled. */
export function respellWasm(glue) {
  return glue.replace(INLINED_WASM, (_, base64) => packWasm(Buffer.from(base64, "base64")));
}
