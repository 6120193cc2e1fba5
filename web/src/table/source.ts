import { invalidData, show } from "../errors.js";

/** A `File` is a `Blob`, and Node's `Buffer` a `Uint8Array`. A string is the table's text, not a path. */
export type TableSource = Blob | ArrayBuffer | Uint8Array | string;

export function toBlob(source: TableSource): Blob {
  // By its tag, since a file or a buffer of another frame is an instance of that frame's classes.
  const tag = Object.prototype.toString.call(source).slice(8, -1);
  if (source instanceof Blob || tag === "Blob" || tag === "File") return source as Blob;
  if (typeof source === "string" || tag === "ArrayBuffer" || ArrayBuffer.isView(source)) {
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
