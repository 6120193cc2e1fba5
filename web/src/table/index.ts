export { type ErrorCode, KernregError } from "../errors.js";
export { readTable, readTableChunks, type TableSource } from "./read.js";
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
