import { strToU8, zipSync } from "fflate";

/** A table as `{ name: values }`, with dates as ISO text, so that an expectation shows types and values alike. */
export function plain({ columns }) {
  const show = (time) => (Number.isNaN(time) ? null : new Date(time).toJSON().replace("T00:00:00.000Z", ""));
  return Object.fromEntries(
    columns.map(({ name, type, values }) => [name, Array.from(values, type === "date" ? show : undefined)]),
  );
}

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const KINDS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const PACKAGE = "http://schemas.openxmlformats.org/package/2006";

/** A cell is a value, or `{ value, format }`, or `{ type, xml }` for its content as it is stored. */
function cellXml(cell, place, formats) {
  if (cell === null) return "";
  if (cell instanceof Date) return cellXml({ value: cell / 86_400_000 + 25_569, format: 14 }, place, formats);
  if (typeof cell === "number") return `<c r="${place}"><v>${cell}</v></c>`;
  if (typeof cell === "string") return `<c r="${place}" t="inlineStr"><is><t>${cell}</t></is></c>`;
  const { value, format = 0, type = "n", xml = `<v>${value}</v>` } = cell;
  if (!formats.includes(format)) formats.push(format);
  return `<c r="${place}" t="${type}" s="${formats.indexOf(format)}">${xml}</c>`;
}

function sheetXml({ rows, merges = [] }, formats) {
  if (!rows) return `<chartsheet ${MAIN}/>`;
  const cells = (row, i) => row.map((cell, j) => cellXml(cell, `${"ABCDEFGH"[j]}${i + 1}`, formats)).join("");
  const body = rows.map((row, i) => `<row r="${i + 1}">${cells(row, i)}</row>`).join("");
  const merged = merges.map((range) => `<mergeCell ref="${range}"/>`).join("");
  return `<worksheet ${MAIN}><sheetData>${body}</sheetData>${merged && `<mergeCells>${merged}</mergeCells>`}</worksheet>`;
}

/** A format is the number of a built-in one, or its code. */
function stylesXml(formats) {
  const idOf = (format, i) => (typeof format === "number" ? format : 164 + i);
  const codes = formats.map((format, i) =>
    typeof format === "string"
      ? `<numFmt numFmtId="${idOf(format, i)}" formatCode="${format.replaceAll('"', "&quot;")}"/>`
      : "",
  );
  const styles = formats.map((format, i) => `<xf numFmtId="${idOf(format, i)}"/>`);
  return `<styleSheet ${MAIN}><numFmts>${codes.join("")}</numFmts><cellXfs>${styles.join("")}</cellXfs></styleSheet>`;
}

/** The bytes of an xlsx file, from sheets by name: rows, or `{ rows, merges, state }`. One with no rows is a chart. */
export function workbook(sheets, { date1904 = "0" } = {}) {
  const formats = [0];
  const each = (write) =>
    Object.entries(sheets).map(([name, given], i) => {
      const sheet = Array.isArray(given) ? { rows: given } : given;
      const kind = sheet.rows ? "worksheet" : "chartsheet";
      return write({ ...sheet, name, kind, id: i + 1, path: `${kind}s/sheet${i + 1}.xml` });
    });
  const link = (id, kind, target) => `<Relationship Id="${id}" Type="${KINDS}/${kind}" Target="${target}"/>`;
  const linksXml = (links) =>
    `<Relationships xmlns="${PACKAGE}/relationships">${links.join("")}</Relationships>`;
  const type = (path, kind) =>
    `<Override PartName="/xl/${path}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${kind}+xml"/>`;
  const types = [
    type("workbook.xml", "sheet.main"),
    type("styles.xml", "styles"),
    ...each(({ path, kind }) => type(path, kind)),
  ];
  const list = each(
    ({ name, id, state = "visible" }) =>
      `<sheet name="${name}" sheetId="${id}" state="${state}" r:id="s${id}"/>`,
  );
  const parts = [
    ["[Content_Types].xml", `<Types xmlns="${PACKAGE}/content-types">${types.join("")}</Types>`],
    ["_rels/.rels", linksXml([link("w", "officeDocument", "xl/workbook.xml")])],
    [
      "xl/workbook.xml",
      `<workbook ${MAIN} xmlns:r="${KINDS}"><workbookPr date1904="${date1904}"/><sheets>${list.join("")}</sheets></workbook>`,
    ],
    [
      "xl/_rels/workbook.xml.rels",
      linksXml([
        ...each(({ id, kind, path }) => link(`s${id}`, kind, path)),
        link("t", "styles", "styles.xml"),
      ]),
    ],
    ...each((sheet) => [`xl/${sheet.path}`, sheetXml(sheet, formats)]),
    ["xl/styles.xml", stylesXml(formats)],
  ];
  return zipSync(Object.fromEntries(parts.map(([path, xml]) => [path, strToU8(xml)])));
}
