import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { analyse } from "chardet";
import isUtf8 from "is-utf8";
import { invalidOption, show } from "../errors.js";

/** A table has too few words for chardet to tell older encodings apart: it takes "Größe" for Japanese. */
function likeliestEncoding(bytes: Uint8Array): string {
  return analyse(bytes).find(({ name }) => /^UTF-(?:8|16)/.test(name))?.name ?? "windows-1252";
}

/** The decoder for a file that begins with `bytes`. A byte-order mark wins, and is dropped. */
export function decoderFor(bytes: Uint8Array, encoding?: string): TextDecoder {
  // chardet takes as long over a megabyte as the reader does over half a million rows, so it is asked last.
  const label = getBOMEncoding(bytes) ?? encoding ?? (isUtf8(bytes) ? "utf-8" : likeliestEncoding(bytes));
  try {
    return new TextDecoder(label);
  } catch {
    return invalidOption(`encoding must be a label that TextDecoder knows, not ${show(label)}.`, "encoding");
  }
}
