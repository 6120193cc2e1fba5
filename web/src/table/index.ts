export { type ErrorCode, KernregError } from "../errors.js";
export { readTable, readTableChunks } from "./read.js";
export type { TableSource } from "./source.js";
export { parseTable } from "./text.js";
export type {
  ColumnType,
  NumericColumn,
  ReadOptions,
  Stray,
  Table,
  TableColumn,
  TableOptions,
  TextColumn,
} from "./types.js";
export { type WritableColumn, writeCsv } from "./write.js";
