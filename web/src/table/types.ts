export type ColumnType = "number" | "date" | "text";

/** A cell that could not be read as its column's type. */
export interface Stray {
  /** Its place in `values`. */
  index: number;
  /** Its row in the file, counted from 1 as a spreadsheet does. */
  row: number;
  text: string;
}

export interface NumericColumn {
  name: string;
  type: "number" | "date";
  /** Dates are epoch milliseconds. NaN where missing or stray. */
  values: Float64Array;
  /** The percent or currency sign that the numbers carried. "45%" is read as 45. Times have "h" or "min". */
  unit?: string;
  /** The first 100 cells that were neither missing nor readable, and the count of them all. */
  strays: Stray[];
  strayCount: number;
}

export interface TextColumn {
  name: string;
  type: "text";
  /** Trimmed, and "" where missing. */
  values: string[];
}

export type TableColumn = NumericColumn | TextColumn;

export interface Table {
  columns: TableColumn[];
  rowCount: number;
  /** What a person should be told: stray cells, a row of totals left out, other sheets. */
  warnings: string[];
}

/** Every option settles something that is otherwise worked out from the file. */
export interface TableOptions {
  /** What separates cells. " " stands for any run of spaces. */
  delimiter?: string;
  decimal?: "." | ",";
  /** How to read 01/02/2024, or 01/02/03. */
  dateOrder?: "day-first" | "month-first" | "year-first";
  /** The numbers that stand for a missing value, such as -99.99. With [], none does. */
  missing?: readonly number[];
  /** Whether the first row after `skip` holds the names. */
  header?: boolean;
  /** The number of rows above the table. */
  skip?: number;
  /** The names of the only columns to read. */
  columns?: readonly string[];
  /** Types by column name. */
  types?: Readonly<Record<string, ColumnType>>;
}

export interface ReadOptions extends TableOptions {
  /** A label that `TextDecoder` knows, such as "shift_jis". */
  encoding?: string;
  /** A workbook's sheet, by name or counted from 1. The default is the one with the most rows. */
  sheet?: string | number;
  /** Told the share of the file that has been read. */
  onProgress?: (fraction: number) => void;
  signal?: AbortSignal;
}

/** Text in a delimited file. JSON and workbooks also have numbers, booleans, Dates and gaps. */
export type Cell = string | number | boolean | Date | null | undefined;
