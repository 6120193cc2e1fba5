// Random tables, and the files that people and programs would make of them.
import { workbook } from "./support.js";

const DAY = 86_400_000;
const NAMES = [
  "when",
  "x",
  "y",
  "Price (€)",
  "cost, net",
  "Größe",
  'the "mean"',
  "a;b",
  "température",
  "日付",
  "n",
];
const WORDS = [
  "north",
  "New York",
  "a, b",
  'say "hi"',
  "x;y",
  "two\nlines",
  "São Paulo",
  "東京",
  "it's",
  "A",
  "m|n",
];
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

const list = (length, itemAt) => Array.from({ length }, (_, index) => itemAt(index));

const makers = {
  number(random) {
    const [size, decimals, least] = [10 ** random.integer(0, 7), random.integer(0, 4), random.pick([0, -1])];
    return () => Number(random.uniform(least * size, size).toFixed(decimals)) + 0;
  },
  date(random) {
    const step = random.pick([DAY, 60_000]);
    return () => step * random.integer((365 * DAY) / step, (20_000 * DAY) / step);
  },
  text: (random) => () => random.pick(WORDS),
};

/** Columns of `{ name, type, values }`, with null for missing. The first has numbers or dates in every row. */
export function randomTable(random) {
  const rowCount = random.pick([2, 3, 5, 12, 40, 250, 700]);
  const order = random.permutation(NAMES.length);
  const width = random.integer(2, 5);
  const columns = list(width, (j) => {
    const type = random.pick(["number", "number", "date", ...(j > 0 ? ["text"] : [])]);
    const [make, gaps] = [makers[type](random), j > 0 ? random.pick([0, 0, 0.2]) : 0];
    const values = list(rowCount, (i) => (i > 1 && random.uniform() < gaps ? null : make()));
    return { name: NAMES[order[j]], type, values };
  });
  return random.uniform() < 0.3 ? columns.reverse() : columns;
}

/** What `plain` gives for a table that was read right. */
export function expectedOf(columns) {
  const shown = {
    number: (value) => value ?? NaN,
    date: (value) => (value === null ? null : isoDate(value)),
    text: (value) => value ?? "",
  };
  return Object.fromEntries(columns.map(({ name, type, values }) => [name, values.map(shown[type])]));
}

function isoDate(time) {
  return new Date(time).toJSON().replace("T00:00:00.000Z", "");
}

function dateSpeller(random) {
  const spell = random.pick([
    (year, month, day) => `${year}-${month}-${day}`,
    (year, month, day) => `${year}/${+month}/${+day}`,
    (year, month, day) => `${day}/${month}/${year}`,
    (year, month, day) => `${+month}/${+day}/${year}`,
    (year, month, day) => `${day}.${month}.${year}`,
    (year, month, day) => `${day}-${MONTHS[month - 1]}-${year.slice(2)}`,
    (year, month, day) => `${MONTHS[month - 1]} ${+day}, ${year}`,
  ]);
  return (time) => {
    const [day, clock] = new Date(time).toJSON().split("T");
    return spell(...day.split("-")) + (time % DAY === 0 ? "" : ` ${clock.slice(0, 5)}`);
  };
}

function numberSpeller(random, mark, delimiter) {
  // Except among semicolons, a column of nothing but 1.234 and the like is taken at its word.
  const points = delimiter === ";" ? "." : "";
  const separator = random.pick(["", "", "", " ", "'", mark === "." ? "," : points]);
  const [before, after] = random.pick([
    ["", ""],
    ["", ""],
    ["", ""],
    ["$", ""],
    ["", " €"],
    ["", "%"],
  ]);
  return (value) => {
    const [whole, fraction] = String(Math.abs(value)).split(".");
    const digits = whole.replace(/\B(?=(\d{3})+$)/g, separator) + (fraction ? mark + fraction : "");
    return `${value < 0 ? "-" : ""}${before}${digits}${after}`;
  };
}

const rowsOf = (columns, cell) =>
  columns[0].values.map((_, i) => columns.map((column, j) => cell(column, i, j)));

function delimited(columns, random) {
  const delimiter = random.pick([",", ",", ";", "\t", "|"]);
  const mark = delimiter === "," ? "." : random.pick([".", ","]);
  const [date, missing] = [dateSpeller(random), random.pick(["", "NA", "#N/A", "-"])];
  const spellers = columns.map(
    ({ type }) => ({ number: numberSpeller(random, mark, delimiter), date, text: String })[type],
  );
  const rows = rowsOf(columns, ({ type, values }, i, j) => {
    if (values[i] !== null) return spellers[j](values[i]);
    return type === "text" ? "" : missing;
  });
  const quotesAll = random.uniform() < 0.2;
  const quoted = (cell) =>
    quotesAll || /["\n]/.test(cell) || cell.includes(delimiter) ? `"${cell.replaceAll('"', '""')}"` : cell;
  const lines = [columns.map(({ name }) => name), ...rows].map((row) => row.map(quoted).join(delimiter));
  const above = random.pick([[], [], [], ["Yearly report", ""], ["# exported by hand"]]);
  const below = random.pick([[], [""], [""], ["", ""]]);
  return [...above, ...lines, ...below].join(random.pick(["\n", "\r\n"]));
}

function records(columns) {
  const entry = ({ name, type, values }, i) => [
    name,
    type === "date" && values[i] ? isoDate(values[i]) : values[i],
  ];
  return rowsOf(columns, entry).map(Object.fromEntries);
}

/** Each gives a table's file, as text or bytes. */
export const writers = {
  delimited,
  JSON: (columns, random) => JSON.stringify(records(columns), null, random.pick([0, 2])),
  "JSON Lines": (columns) =>
    records(columns)
      .map((record) => JSON.stringify(record))
      .join("\n"),
  xlsx(columns) {
    const cell = ({ type, values }, i) => (type === "date" && values[i] ? new Date(values[i]) : values[i]);
    return workbook({ Data: [columns.map(({ name }) => name), ...rowsOf(columns, cell)] });
  },
};
