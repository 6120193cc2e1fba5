import { readChunks, type ReadSheet, readWhole } from "../../table/file.js";
import type { ReadOptions } from "../../table/types.js";
import { reportProgress } from "../serve.js";

export function tableFunctions(readSheet?: ReadSheet): object {
  return {
    readTable: (file: Blob, options?: ReadOptions) =>
      readWhole(file, { ...options, onProgress: reportProgress }, readSheet),
    readTableChunks(file: Blob, options?: ReadOptions) {
      const chunks = readChunks(file, { ...options, onProgress: reportProgress }, readSheet);
      return { next: () => chunks.next() };
    },
  };
}
