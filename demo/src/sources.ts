// Where tables come from: samples, the file picker, dropping and pasting.
import type { ReadOptions } from "kernreg/table";
import { readTable, readTableChunks } from "kernreg/worker";
import { byId, setChoices } from "./page.js";
import { offerReadings, unfoldFor } from "./reading.js";
import { SAMPLES } from "./samples.js";
import type { Source, Task } from "./state.js";

const MOST_BYTES_HELD = 256 * 2 ** 20;

export type Opener = (task: Task) => Promise<Source>;

async function readFile(file: File, readOptions: ReadOptions, task: Task): Promise<Source> {
  const source = { title: file.name, fileName: file.name, readOptions };
  const options = { ...readOptions, ...task };
  if (file.size > MOST_BYTES_HELD) {
    for await (const table of readTableChunks(file, options))
      return { ...source, table, stream: { file, readOptions } };
  }
  return { ...source, table: await readTable(file, options) };
}

async function openFile(file: File, readOptions: ReadOptions, task: Task): Promise<Source> {
  try {
    const source = await readFile(file, readOptions, task);
    unfoldFor(source.table.warnings);
    return source;
  } catch (error) {
    unfoldFor([String(error)]);
    // The figure below the message is still that of the last file.
    throw new Error(`${file.name} was not opened. ${(error as Error).message}`, { cause: error });
  }
}

export async function openSample(sample: string, task: Task): Promise<Source> {
  offerReadings(undefined);
  const { title, credit } = SAMPLES[sample];
  const fileName = `${sample}.csv`;
  const response = await fetch(`./data/${fileName}`, { signal: task.signal });
  if (!response.ok) throw new Error(`The sample could not be loaded (HTTP ${response.status}).`);
  return { title, credit, sample, fileName, table: await readTable(await response.blob(), task) };
}

export function showSource(source?: Source): void {
  const samples = Object.entries(SAMPLES).map(([key, { name }]): [string, string] => [key, name]);
  setChoices(byId("sample"), source?.sample ? samples : [["", "Try a sample"], ...samples], source?.sample);
  if (!source) return;
  byId("title").textContent = source.title;
  byId("credit").textContent = source.credit ?? "";
}

export function listenForSources(open: (opener: Opener) => void): void {
  const openIfAny = (file?: File): void => {
    if (!file) return;
    const read = (options: ReadOptions): void => open((task) => openFile(file, options, task));
    offerReadings(read);
    read({});
  };
  const picker = byId<HTMLInputElement>("file");
  const samples = byId<HTMLSelectElement>("sample");

  samples.onchange = () => samples.value && open(openSample.bind(null, samples.value));
  byId("pick").onclick = () => picker.click();
  picker.onchange = () => {
    openIfAny(picker.files?.[0]);
    // So that the same file can be picked again after an edit.
    picker.value = "";
  };

  document.ondragover = (event) => {
    event.preventDefault();
    document.body.classList.add("dragging");
  };
  document.ondragleave = () => document.body.classList.remove("dragging");
  document.ondrop = (event) => {
    event.preventDefault();
    document.body.classList.remove("dragging");
    openIfAny(event.dataTransfer?.files[0]);
  };
  document.onpaste = ({ target, clipboardData }) => {
    if (target instanceof HTMLInputElement && target.type === "text") return;
    // Spreadsheets put a picture of the cells beside their text, so text comes first.
    const text = clipboardData?.getData("text/plain") ?? "";
    openIfAny(text.includes("\n") ? new File([text], "pasted.tsv") : clipboardData?.files[0]);
  };
}
