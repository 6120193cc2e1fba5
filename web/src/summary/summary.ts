import type { CellSummary } from "../../prebuilt/core.js";
import { invalidData, invalidOption, show } from "../errors.js";
import { type Column, isIterable } from "../input/columns.js";
import type { AnyRow, Data } from "../input/data.js";
import { checkOptions, column, flag } from "../input/options.js";
import { readInput } from "../smooth/input.js";
import { toCurve, toRequest } from "../smooth/request.js";
import { curveRules } from "../smooth/rules.js";
import type { Curve, CurveOptions, RowOptions } from "../smooth/types.js";
import { type Core, core } from "../wasm/core.js";
import { Handle, Resource } from "../wasm/handle.js";
import { type Contents, type SummaryOptions, summaryRules, widthOf } from "./cells.js";
import { fromQueryResult, type QueryResult } from "./query-result.js";
import { fromStored, type StoredSummary, toStored } from "./stored.js";

export type SummaryCurveOptions = Omit<
  CurveOptions,
  | "causal"
  | "lambda"
  | "df"
  | "robust"
  | "family"
  | "xScale"
  | "period"
  | "monotone"
  | "boundary"
  | "delta"
  | "algorithm"
  | "bins"
>;

export interface ChunkOptions {
  weights?: Column;
  /** Whether numeric x is epoch milliseconds. Default: whether x came as dates. */
  temporal?: boolean;
}

/** The weighted mean of each cell's rows, in order of x, and how many they are. */
export interface CellMeans {
  x: Float64Array;
  y: Float64Array;
  count: Float64Array;
}

/**
 * Any number of rows, reduced to sums on cells `resolution` wide from which their curves follow.
 * A call that fails changes nothing. Call `dispose()` when done.
 */
export class Summary extends Resource {
  /** The width of a cell in x units, which for dates are milliseconds. */
  readonly resolution: number;
  readonly weightType: "relative" | "frequency";
  readonly #handle: Handle<Core, CellSummary>;
  /** Unless the options say, the first rows do. */
  #temporal: boolean | undefined;
  #n = 0;
  #dropped = 0;

  constructor(options: SummaryOptions) {
    super();
    const { resolution, temporal, weightType = "relative" } = checkOptions(options, summaryRules);
    this.resolution = widthOf(resolution);
    this.weightType = weightType;
    if (typeof resolution === "string" && temporal === false)
      invalidOption(`resolution: ${show(resolution)} does not work with temporal: false.`, "resolution");
    this.#temporal = typeof resolution === "string" || temporal;
    this.#handle = new Handle("Summary", core, (engine) =>
      engine.createSummary(this.resolution, weightType === "frequency"),
    );
  }

  /** Opens what `toJSON` gave, or its JSON text. */
  static fromJSON(stored: StoredSummary | string): Summary {
    return Summary.#from(fromStored(stored));
  }

  /** Reads the answer to `summarySql`. A `resolution`, if given, must be the query's. */
  static fromRows(result: QueryResult, options?: Partial<SummaryOptions>): Summary {
    return Summary.#from(fromQueryResult(result, checkOptions(options, summaryRules)));
  }

  static #from(contents: Contents): Summary {
    const { resolution, temporal, weightType, cells } = contents;
    const summary = new Summary({
      resolution,
      weightType,
      temporal: cells.length > 0 ? temporal : temporal || undefined,
    });
    try {
      return summary.#absorb(contents);
    } catch (error) {
      summary.dispose();
      throw error;
    }
  }

  /** The rows that were summed. */
  get n(): number {
    return this.#n;
  }

  /** The rows that were left out, for a missing value or a weight of 0. */
  get dropped(): number {
    return this.#dropped;
  }

  /** The cells that hold rows. */
  get size(): number {
    return this.#handle.use((summary) => summary.size());
  }

  /** Whether x is epoch milliseconds. */
  get temporal(): boolean {
    return this.#temporal ?? false;
  }

  /** Adds a chunk of rows, in any order. */
  add(x: Column, y: Column, weights?: Column | ChunkOptions): this;
  add<Row = AnyRow>(rows: Data<Row>, options: RowOptions<Row, ChunkOptions>): this;
  add(first: unknown, second: unknown, third?: unknown): this {
    const options = isIterable(third) ? { weights: third } : third;
    const { data, temporal } = readInput([first, second, options], { weights: column, temporal: flag });
    if (temporal && this.#temporal === false)
      invalidData("x holds dates, but this summary's x are plain numbers.");
    const n = this.#handle.use((summary) => summary.addRows(data));
    return this.#count(n, data.x.length - (n - this.#n), temporal);
  }

  /** Adds the rows of another summary, live or stored, which stays as it is. */
  merge(other: Summary | StoredSummary | string): this {
    const contents = other instanceof Summary ? other.#contents() : fromStored(other);
    const settled = contents.cells.length > 0 && this.#temporal !== undefined;
    for (const key of ["resolution", "weightType", ...(settled ? ["temporal" as const] : [])] as const) {
      if (contents[key] === this[key]) continue;
      invalidData(
        `A summary with ${key} ${show(contents[key])} cannot merge into one with ${key} ${show(this[key])}.`,
      );
    }
    return this.#absorb(contents);
  }

  /** The rows' curve: the default one, or a local polynomial whose bandwidth is a few cells or more. */
  smooth(options?: SummaryCurveOptions): Curve {
    const { temporal = this.temporal, ...rest } = checkOptions(options, curveRules);
    const request = toRequest(rest, temporal);
    const result = this.#handle.use((summary) => summary.smooth(request));
    return { ...toCurve(result, temporal), n: this.#n, dropped: this.#dropped };
  }

  /** Points to draw in place of the rows. */
  means(): CellMeans {
    const values = this.#handle.use((summary) => summary.means());
    const [x, y, count] = [0, 1, 2].map((k) =>
      values.slice((k * values.length) / 3, ((k + 1) * values.length) / 3),
    );
    return { x, y, count };
  }

  /** The stored form, which `JSON.stringify(summary)` writes. */
  toJSON(): StoredSummary {
    return toStored(this.#contents());
  }

  /** Releases the cells. Safe to repeat. */
  dispose(): void {
    this.#handle.dispose();
  }

  #contents(): Contents {
    const { resolution, temporal, weightType, dropped } = this;
    return {
      resolution,
      temporal,
      weightType,
      dropped,
      cells: this.#handle.use((summary) => summary.cells()),
    };
  }

  #absorb({ cells, dropped, temporal }: Contents): this {
    const n = this.#handle.use((summary) => summary.addCells(cells));
    return this.#count(n, dropped, temporal);
  }

  #count(n: number, dropped: number, temporal: boolean): this {
    if (n > 0) this.#temporal ??= temporal;
    this.#n = n;
    this.#dropped += dropped;
    return this;
  }
}
