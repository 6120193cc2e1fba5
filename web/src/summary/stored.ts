import { invalidData, show } from "../errors.js";
import { flag, integer, isRecord, positive, rule } from "../input/options.js";
import { CELL_FIELDS, type Contents, summaryRules } from "./cells.js";

export const SUMMARY_FORMAT = "kernreg-summary";
const VERSION = 1;

/** A summary as JSON. Later releases will go on reading every version. */
export interface StoredSummary extends Omit<Contents, "cells"> {
  format: typeof SUMMARY_FORMAT;
  version: number;
  /** Each cell's numbers, as little-endian doubles in base64. */
  cells: string[];
  checksum: number;
}

const CELL_BYTES = 256;

function bytesOf(values: Float64Array): Uint8Array {
  return new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
}

/** The CRC-32 of zlib and PNG. */
function crc32(parts: Uint8Array[]): number {
  const table = Int32Array.from({ length: 256 }, (_, entry) => {
    for (let bit = 0; bit < 8; bit++) entry = entry & 1 ? (entry >>> 1) ^ 0xedb88320 : entry >>> 1;
    return entry;
  });
  let crc = -1;
  for (const bytes of parts) {
    for (let i = 0; i < bytes.length; i++) crc = (crc >>> 8) ^ table[(crc ^ bytes[i]) & 255];
  }
  return ~crc >>> 0;
}

function checksumOf({ resolution, temporal, weightType, dropped, cells }: Contents): number {
  const header = Float64Array.of(resolution, Number(temporal), Number(weightType === "frequency"), dropped);
  return crc32([bytesOf(header), bytesOf(cells)]);
}

export function toStored(contents: Contents): StoredSummary {
  const bytes = bytesOf(contents.cells);
  const cells = Array.from({ length: bytes.length / CELL_BYTES }, (_, cell) =>
    btoa(String.fromCharCode(...bytes.subarray(cell * CELL_BYTES, (cell + 1) * CELL_BYTES))),
  );
  return { format: SUMMARY_FORMAT, version: VERSION, ...contents, cells, checksum: checksumOf(contents) };
}

function damaged(cause: string): never {
  return invalidData(`This summary is truncated or altered: ${cause}.`);
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return damaged("it is not whole JSON");
  }
}

function decodeCells(texts: unknown[]): Float64Array {
  const wholeCell = /^[A-Za-z\d+/]{342}==$/;
  const broken = texts.findIndex((text) => typeof text !== "string" || !wholeCell.test(text));
  if (broken >= 0) damaged(`cell ${broken} is not ${CELL_BYTES} bytes in base64`);

  const cells = new Float64Array(texts.length * CELL_FIELDS.length);
  const bytes = bytesOf(cells);
  texts.forEach((text, cell) => {
    const binary = atob(text as string);
    for (let i = 0; i < CELL_BYTES; i++) bytes[cell * CELL_BYTES + i] = binary.charCodeAt(i);
  });
  return cells;
}

export function fromStored(given: unknown): Contents {
  const stored = typeof given === "string" ? parse(given) : given;
  if (!isRecord(stored) || stored.format !== SUMMARY_FORMAT) {
    invalidData(
      `A stored summary is an object with "format": "${SUMMARY_FORMAT}". This is ${show(stored)} without it.`,
    );
  }
  if (stored.version !== VERSION) {
    invalidData(
      `This summary has format version ${show(stored.version)}, but this release of kernreg reads version ` +
        `${VERSION}. A newer release may read it.`,
    );
  }
  const { weightType } = summaryRules;
  const list = rule("an array", Array.isArray);
  const rules = {
    resolution: positive,
    temporal: flag,
    weightType,
    dropped: integer(0, Number.MAX_SAFE_INTEGER),
    cells: list,
  };
  for (const [key, { accepts, expected }] of Object.entries(rules)) {
    if (!accepts(stored[key])) damaged(`${key} must be ${expected}, not ${show(stored[key])}`);
  }
  const contents = { ...stored, cells: decodeCells(stored.cells as unknown[]) } as Contents;
  if (stored.checksum !== checksumOf(contents)) damaged("its checksum does not match its contents");
  return contents;
}
