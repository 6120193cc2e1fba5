export { type ErrorCode, KernregError } from "../errors.js";
export { toRows } from "../smooth/to-rows.js";
export type { Control } from "./control.js";
export * from "./curves.js";
export * from "./images.js";
export * from "./models.js";
export type { Remote } from "./remote.js";
export { Summary } from "./summaries.js";
export { readTable, readTableChunks } from "./table.js";
