import { readChunks, type ReadSheet, readWhole } from "../../table/file.js";
import type { ReadOptions } from "../../table/types.js";
import { encodeTable } from "../coded-table.js";
import { reportProgress } from "../serve.js";

export function tableFunctions(readSheet?: ReadSheet): object {
  return {
    readTable: (file: Blob, options?: ReadOptions) =>
      readWhole(file, { ...options, onProgress: reportProgress }, readSheet).then(encodeTable),
    readTableChunks(file: Blob, options?: ReadOptions) {
      const chunks = readChunks(file, { ...options, onProgress: reportProgress }, readSheet);
      return { next: () => chunks.next().then(({ value }) => value && encodeTable(value)) };
    },
  };
}
