import { analyse } from "chardet";
import { invalidOption, show } from "../errors.js";

const SAMPLE = 2048;
/** The least confidence at which each is believed. Binary files look a little like UTF-16. */
const UNICODE: Record<string, number> = { "UTF-8": 1, "UTF-16LE": 50, "UTF-16BE": 50 };

/** The decoder for a file that begins with `bytes`. It drops a byte-order mark. */
export function decoderFor(bytes: Uint8Array, encoding?: string): TextDecoder {
  // ASCII reads alike in UTF-8 and Windows-1252, so the sample begins where it ends.
  let start = 0;
  while (start < bytes.length && bytes[start] > 0 && bytes[start] < 128) start++;
  const sample = bytes.subarray(start - (start % 2), start + SAMPLE);
  // A table has too few words for chardet to tell the older encodings apart.
  const label =
    encoding ??
    analyse(sample).find(({ name, confidence }) => confidence >= UNICODE[name])?.name ??
    "windows-1252";
  try {
    return new TextDecoder(label);
  } catch {
    return invalidOption(`encoding must be a label that TextDecoder knows, not ${show(label)}.`, "encoding");
  }
}
