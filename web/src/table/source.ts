import { invalidData, show } from "../errors.js";

/** A `File` is a `Blob`, and Node's `Buffer` a `Uint8Array`. A string is the table's text, not a path. */
export type TableSource = Blob | ArrayBuffer | Uint8Array | string;

export function toBlob(source: TableSource): Blob {
  if (source instanceof Blob) return source;
  if (typeof source === "string" || source instanceof ArrayBuffer || ArrayBuffer.isView(source)) {
    return new Blob([source as BlobPart]);
  }
  return invalidData(`A table is read from a File, a Blob, bytes or text, not from ${show(source)}.`);
}

export async function readSlice(file: Blob, start: number, length: number): Promise<Uint8Array> {
  return new Uint8Array(await file.slice(start, start + length).arrayBuffer());
}

/** Whether the file is a zip archive, as xlsx is. */
export async function isWorkbook(file: Blob): Promise<boolean> {
  const signature = String.fromCharCode(...(await readSlice(file, 0, 4)));
  if (signature === "\xd0\xcf\x11\xe0") {
    invalidData("The file is an old xls workbook, or one with a password. Save it as plain xlsx or CSV.");
  }
  return signature === "PK\x03\x04";
}
