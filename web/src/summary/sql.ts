import { invalidOption, show } from "../errors.js";
import { checkOption, checkOptions, either, oneOf, record, rule, without } from "../input/options.js";
import { POWERS, type SummaryOptions, summaryRules, widthOf } from "./cells.js";

export interface SummarySqlOptions extends Pick<SummaryOptions, "resolution"> {
  dialect: "duckdb" | "spark" | "postgresql";
  /** A table or view. Give a qualified name in parts, as `["schema", "table"]`. */
  table: string | readonly string[];
  x: string;
  y: string;
  weights?: string;
  /** Whether x is a date or timestamp column. Default: whether the resolution is a duration. */
  temporal?: boolean;
}

interface Dialect {
  quote: string;
  double: string;
  /** A column of numbers, as doubles. One of dates is an error. */
  number(column: string): string;
  /** The same for a column that may hold booleans, if `number` would refuse it. */
  numberOrBoolean?(column: string): string;
  /** Since 1970. A date or a timestamp without a zone is in UTC, whatever the session's zone. */
  microseconds(column: string): string;
  /** Ends a subquery whose columns would otherwise be worked out again at each use. */
  fence: string;
  /** Whether a product too small for a double is an error, not 0. */
  refusesUnderflow?: boolean;
}

const DIALECTS: Record<SummarySqlOptions["dialect"], Dialect> = {
  duckdb: {
    quote: '"',
    double: "DOUBLE",
    number: (column) => `CAST(${column} AS DOUBLE)`,
    microseconds: (column) => `epoch_us(${column})`,
    fence: "",
  },
  spark: {
    quote: "`",
    double: "DOUBLE",
    // Spark would take a timestamp for its seconds and, outside ANSI mode, a date for null.
    number: (column) =>
      `CASE WHEN typeof(${column}) IN ('timestamp', 'date') ` +
      `THEN raise_error('A column holds dates. If it is x, give summarySql temporal: true.') ` +
      `ELSE CAST(${column} AS DOUBLE) END`,
    microseconds: (column) =>
      `CASE typeof(${column}) WHEN 'timestamp' THEN unix_micros(CAST(${column} AS TIMESTAMP)) ` +
      `ELSE timestampdiff(MICROSECOND, TIMESTAMP_NTZ '1970-01-01', CAST(${column} AS TIMESTAMP_NTZ)) END`,
    fence: "",
  },
  postgresql: {
    quote: '"',
    double: "DOUBLE PRECISION",
    number: (column) => `CAST(${column} AS DOUBLE PRECISION)`,
    // By way of text, since both branches must be valid for a boolean, which has no cast to a double.
    numberOrBoolean: (column) =>
      `CASE CAST(pg_typeof(${column}) AS OID) WHEN CAST('boolean' AS REGTYPE) THEN CAST(${column} AS INTEGER) ` +
      `ELSE CAST(CAST(${column} AS TEXT) AS DOUBLE PRECISION) END`,
    microseconds: (column) => `extract(epoch FROM ${column}) * 1000000`,
    fence: " OFFSET 0",
    refusesUnderflow: true,
  },
};

function checkSqlOptions(options: SummarySqlOptions): void {
  const name = rule("a name", (value) => typeof value === "string" && /^[^\0]+$/.test(value));
  const parts = rule(
    "an array of names",
    (list) => Array.isArray(list) && list.length > 0 && list.every(name.accepts),
  );
  const needed = { dialect: oneOf(Object.keys(DIALECTS)), table: either(name, parts), x: name, y: name };
  checkOption("options", options, record);
  checkOptions(options, { ...needed, weights: name, ...without(summaryRules, ["weightType"]) });
  for (const [key, keyRule] of Object.entries(needed)) checkOption(key, options[key as "x"], keyRule);
}

function quoted(name: string, dialect: SummarySqlOptions["dialect"]): string {
  if (dialect === "spark" && name.includes("${")) {
    invalidOption(
      `Spark replaces \${…} even within a quoted name, so it cannot be given ${show(name)}.`,
      "dialect",
    );
  }
  const { quote } = DIALECTS[dialect];
  return quote + name.replaceAll(quote, quote + quote) + quote;
}

/** The logarithm of a product that a double can still hold, with room for rounding. */
const MIN_LOG = -740;

/** The logarithms of w, e and t, from which to foresee an underflow. A factor above 1 may come too late to avert one. */
function logarithms(tiniest: string): string {
  return ["w", "e", "t"]
    .map((name) => `ln(least(greatest(abs(${name}), ${tiniest}), 1)) AS log_${name}`)
    .join(", ");
}

/** The sums of `CELL_FIELDS`, from w, e and t. */
function sums({ refusesUnderflow }: Dialect): string[] {
  const sum = (powers: Record<string, number>): string => {
    const used = Object.entries(powers).filter(([, power]) => power > 0);
    const product = used.flatMap(([name, power]) => Array(power).fill(name)).join(" * ");
    if (!refusesUnderflow) return `sum(${product})`;
    const logarithm = used.map(([name, power]) => `${power} * log_${name}`).join(" + ");
    return `sum(CASE WHEN ${logarithm} > ${MIN_LOG} THEN ${product} ELSE 0 END)`;
  };
  const moments = Array.from(
    { length: POWERS },
    (_, k) => `${sum({ w: 1, t: k })} AS w${k}, ${sum({ w: 1, t: k, e: 1 })} AS we${k}`,
  );
  return [
    `min(x) AS x_min, max(x) AS x_max, count(*) AS n, min(y_ref) AS y_ref, ${sum({ w: 1, e: 2 })} AS wee`,
    `${sum({ w: 2, e: 2 })} AS wwee, ${sum({ w: 2 })} AS ww, ${sum({ w: 2, e: 1 })} AS wwe`,
    ...moments,
  ];
}

/** The query that reduces a table to the cells of a `Summary`. `Summary.fromRows` reads its answer. */
export function summarySql(options: SummarySqlOptions): string {
  checkSqlOptions(options);
  const { dialect, table, x, y, weights, resolution, temporal = typeof resolution === "string" } = options;
  const {
    double,
    number,
    numberOrBoolean = number,
    microseconds,
    fence,
    refusesUnderflow,
  } = DIALECTS[dialect];
  const width = widthOf(resolution);

  const cast = (value: string): string => `CAST(${value} AS ${double})`;
  // As text, since a bare literal would pass through a decimal type.
  const literal = (value: number): string => cast(`'${value}'`);
  const column = (name: string): string => `source.${quoted(name, dialect)}`;
  const position = temporal ? `${cast(microseconds(column(x)))} / 1000` : number(column(x));
  const weight = weights === undefined ? literal(1) : numberOrBoolean(column(weights));
  const source = [table].flat().map((part) => quoted(part, dialect));
  const typed = `(SELECT ${position} AS x, ${numberOrBoolean(column(y))} AS y, ${weight} AS w FROM ${source.join(".")} AS source${fence}) AS typed`;

  // In all three engines NaN equals itself, and a null passes no comparison.
  const usable = `${["x", "y", "w"].map((name) => `${name} <> ${literal(NaN)}`).join(" AND ")} AND w <> 0`;
  // The engine's CellGrid::centreOf.
  const centre =
    `CASE WHEN abs(x) < ${literal(2 ** 46 * width)} ` +
    `THEN (floor(x / ${literal(width)}) + 0.5e0) * ${literal(width)} ELSE x END`;
  const isTime = temporal || typeof resolution === "string";

  const centred = `(
  SELECT centre, x, w, y_ref, y - y_ref AS e, (x - centre) / ${literal(width / 2)} AS t
  FROM (
    SELECT x, y, w, CASE WHEN ${usable}
      THEN ${centre} END AS centre
    FROM ${typed}
  ) AS located
  CROSS JOIN (
    SELECT avg(y) AS y_ref
    FROM ${typed}
    WHERE ${usable}
  ) AS reference${fence}
) AS centred`;
  const sized = `(SELECT *, ${logarithms(literal(Number.MIN_VALUE))} FROM ${centred}${fence}) AS sized`;

  return `SELECT
  ${literal(width)} AS resolution, ${Number(isTime)} AS temporal, count(*) OVER () AS row_count,
  count(*) - count(centre) AS dropped, min(w) AS w_min,
  ${sums(DIALECTS[dialect]).join(",\n  ")}
FROM ${refusesUnderflow ? sized : centred}
GROUP BY centre`;
}
