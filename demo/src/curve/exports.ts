// What leaves the page at the user's request: files, code and the embed tag.
import { create, type Plot, toPng, toSvg } from "kernreg/plot";
import { type WritableColumn, writeCsv } from "kernreg/table";
import { button, download } from "../page.js";
import { runTask } from "../tasks.js";
import type { Result } from "./fitting.js";

function curveCsv({ groups, names }: Result): string {
  const stack = (key: "x" | "y" | "lower" | "upper"): number[] =>
    groups.flatMap(({ curve }) => [...(curve[key] ?? [])]);
  const columns: WritableColumn[] = [
    { name: names.x, type: groups[0].series.temporal ? "date" : "number", values: stack("x") },
    { name: names.y, values: stack("y") },
  ];
  if (groups[0].curve.lower)
    columns.push({ name: "lower", values: stack("lower") }, { name: "upper", values: stack("upper") });
  if (names.by) {
    const values = groups.flatMap(({ curve, series }) => Array.from(curve.x, () => series.name));
    columns.push({ name: names.by, values });
  }
  return writeCsv({ columns });
}

/** A JavaScript literal that is also safe between script tags. */
function literal(value: unknown): string {
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}

function curveCode({ state, names, options, groups }: Result): string {
  const column = (name: string): string => `column(${literal(name)})`;
  const fit = names.by ? "smoothGroups" : "smooth";
  const field = (name: string): string =>
    fit === "smoothGroups" ? `(_, i) => ${column(name)}[i]` : column(name);
  const all = { ...options, temporal: groups[0].series.temporal || undefined };
  const lines = Object.entries(all).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}: ${literal(value)}`,
  );
  if (names.weights) lines.unshift(`weights: ${field(names.weights)}`);
  if (names.by) lines.unshift("by: (group) => group", `x: ${field(names.x)}`, `y: ${field(names.y)}`);
  const opening = names.by
    ? `curves = smoothGroups(${column(names.by)}`
    : `curve = smooth(${column(names.x)}, ${column(names.y)}`;
  const { readOptions = {} } = state.source;
  const reading = Object.keys(readOptions).length > 0 ? `, ${literal(readOptions)}` : "";
  return [
    `import { ${fit} } from "kernreg";`,
    `import { readTable } from "kernreg/table";`,
    "",
    `const response = await fetch(${literal(encodeURIComponent(state.source.fileName))});`,
    `const table = await readTable(await response.blob()${reading});`,
    "const column = (name) => table.columns.find((each) => each.name === name).values;",
    `const ${opening}, {`,
    ...lines.map((line) => `  ${line},`),
    "});",
  ].join("\n");
}

function embedTag({ state: { source, settings }, names }: Result): string {
  const escape = (text: string): string => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const src = encodeURIComponent(source.fileName.replace(/\.xlsx$/i, ".csv"));
  const { dateOrder, decimal, delimiter, encoding } = source.readOptions ?? {};
  const reading = { "date-order": dateOrder, decimal, delimiter, encoding };
  const attributes = Object.entries({ src, ...reading, ...names, ...settings }).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}="${escape(value)}"`,
  );
  return `<script src="kernreg-plot.js"></script>\n<kernreg-plot ${attributes.join(" ")}></kernreg-plot>`;
}

export function createExports(
  plot: Plot,
  current: () => Result,
): { buttons: HTMLElement; output: HTMLElement } {
  const status = create("p", { className: "quiet", role: "status" });
  const code = create("pre", { id: "code" });
  const output = create("div", { hidden: true }, status, code);

  const save = (
    extension: string,
    make: (text: { title: string; note?: string }) => Blob | Promise<Blob>,
  ): HTMLElement =>
    button(extension.toUpperCase(), () =>
      runTask(async () => {
        const { fileName, title, credit } = current().state.source;
        download(`${fileName.replace(/\.\w+$/, "")}-curve.${extension}`, await make({ title, note: credit }));
      }),
    );
  const copy = (label: string, make: (result: Result) => string): HTMLElement =>
    button(label, async () => {
      code.textContent = make(current());
      output.hidden = false;
      try {
        await navigator.clipboard.writeText(code.textContent);
        status.textContent = "Copied. Put the data file beside your page.";
      } catch {
        status.textContent = "The browser would not copy this. Select it and copy it yourself.";
      }
    });

  const buttons = create(
    "div",
    { role: "group", ariaLabel: "Export" },
    // The byte-order mark tells Excel that the file is UTF-8.
    save("csv", () => new Blob(["\ufeff", curveCsv(current())], { type: "text/csv" })),
    save("svg", (text) => new Blob([toSvg(plot, text)], { type: "image/svg+xml" })),
    save("png", (text) => toPng(plot, text)),
    copy("Copy code", curveCode),
    copy("Copy embed tag", embedTag),
  );
  return { buttons, output };
}
