export { type ErrorCode, KernregError } from "../errors.js";
export { coreset, type Coreset, type CoresetOptions, mergeCoresets } from "../multivariate/coreset.js";
export type { SummaryOptions } from "./cells.js";
export type { QueryResult } from "./query-result.js";
export { summarySql, type SummarySqlOptions } from "./sql.js";
export type { StoredSummary } from "./stored.js";
export { type CellMeans, type ChunkOptions, Summary, type SummaryCurveOptions } from "./summary.js";
