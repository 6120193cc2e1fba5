import { strToU8, zipSync } from "fflate";

/** A table as `{ name: values }`, with dates as ISO text, so that an expectation shows types and values alike. */
export function plain({ columns }) {
  const show = (time) => (Number.isNaN(time) ? null : new Date(time).toJSON().replace("T00:00:00.000Z", ""));
  return Object.fromEntries(
    columns.map(({ name, type, values }) => [name, Array.from(values, type === "date" ? show : undefined)]),
  );
}

function cellXml(value, place) {
  if (value === null) return "";
  if (value instanceof Date) return `<c r="${place}" s="1"><v>${value / 86_400_000 + 25_569}</v></c>`;
  if (typeof value === "number") return `<c r="${place}"><v>${value}</v></c>`;
  return `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
}

function sheetXml(rows) {
  const cells = (row, i) => row.map((value, j) => cellXml(value, `${"ABCDEFGH"[j]}${i + 1}`)).join("");
  const body = rows.map((row, i) => `<row r="${i + 1}">${cells(row, i)}</row>`).join("");
  return `<worksheet><sheetData>${body}</sheetData></worksheet>`;
}

/** The bytes of an xlsx file, from rows by sheet name. */
export function workbook(sheets) {
  const each = (write) => Object.keys(sheets).map((name, i) => write(name, i + 1));
  const kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const link = (id, kind, target) => `<Relationship Id="${id}" Type="${kinds}/${kind}" Target="${target}"/>`;
  const list = each((name, i) => `<sheet name="${name}" sheetId="${i}" r:id="s${i}"/>`).join("");
  const links = each((_, i) => link(`s${i}`, "worksheet", `worksheets/sheet${i}.xml`)).join("");
  const parts = [
    ["xl/workbook.xml", `<workbook xmlns:r="${kinds}"><sheets>${list}</sheets></workbook>`],
    [
      "xl/_rels/workbook.xml.rels",
      `<Relationships>${links}${link("t", "styles", "styles.xml")}</Relationships>`,
    ],
    ["xl/styles.xml", `<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`],
    ...each((name, i) => [`xl/worksheets/sheet${i}.xml`, sheetXml(sheets[name])]),
  ];
  return zipSync(Object.fromEntries(parts.map(([path, xml]) => [path, strToU8(xml)])));
}
