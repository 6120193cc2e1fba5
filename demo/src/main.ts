import { latestOnly } from "kernreg/plot";
import { type Address, readAddress, writeAddress } from "./address.js";
import { chooseColumns, showColumns, showRowCount } from "./columns.js";
import { byId } from "./page.js";
import { SAMPLES } from "./samples.js";
import { listenForSources, type Opener, openSample, showSource } from "./sources.js";
import type { State, View } from "./state.js";
import { cancelTasks, runTask, showError } from "./tasks.js";
import { VIEWS } from "./views.js";

const FIRST_SAMPLE = "economy";
const FIRST_SETTINGS = { interval: "0.95" };

/** The last state that was drawn, and the last that was asked for. */
let shown: State | undefined;
let wanted: State | undefined;

const views = VIEWS.map((createView) => createView(change));
const mostPredictors = Math.max(...views.map((view) => view.maxPredictors));

function viewFor({ columns: { predictors } }: State): View {
  const view = views.find(
    (each) => predictors.length >= each.minPredictors && predictors.length <= each.maxPredictors,
  );
  if (!view) throw new Error(`The page cannot show ${predictors.length} predictors.`);
  return view;
}

function showFrame(state: State): void {
  const view = viewFor(state);
  if (!view.element.isConnected) {
    byId("view").replaceChildren(view.element);
    byId("settings").replaceChildren(view.controls ?? "");
  }
  showSource(state.source);
  showColumns(state, state.source.stream ? 1 : mostPredictors, change);
  showRowCount(state);
}

const show = latestOnly(async (state: State) => {
  showError();
  const isShown = await runTask((task) => viewFor(state).show(state, task));
  const isFrameCurrent = isShown && state.source === shown?.source && state.columns === shown.columns;
  if (isShown) shown = state;
  if (!shown) return;
  if (!isFrameCurrent) showFrame(shown);
  if (wanted !== state) return;
  wanted = shown;
  viewFor(shown).sync?.(shown);
  writeAddress(shown);
});

function change(patch: Partial<State>): void {
  if (wanted) show((wanted = { ...wanted, ...patch }));
}

async function open(opener: Opener, address: Address = {}): Promise<void> {
  cancelTasks();
  const isOpen = await runTask(async (task) => {
    const source = await opener(task);
    // Receiving a large table is work enough for one task.
    await new Promise((resolve) => setTimeout(resolve));
    task.signal.throwIfAborted();
    const isStreamable = !source.stream || address.columns?.predictors.length === 1;
    const columns = chooseColumns(source.table, isStreamable ? address.columns : undefined);
    // Settings belong to the columns they were chosen for: a bandwidth is in their units.
    const isForThisTable = !address.columns || columns === address.columns;
    const defaults = { ...FIRST_SETTINGS, ...SAMPLES[source.sample ?? ""]?.settings };
    show((wanted = { source, columns, settings: (isForThisTable && address.settings) || defaults }));
  });
  if (!isOpen) showSource(shown?.source);
}

function openAddress(address: Address): void {
  open((task) => openSample(address.sample ?? FIRST_SAMPLE, task), address);
}

/** A link to someone's own file holds no data, so its settings wait for the next table. */
let pending: Address | undefined = readAddress();

showSource();
openAddress(pending);
listenForSources((opener) => {
  open(opener, pending?.columns && !pending.sample ? pending : undefined);
  pending = undefined;
});
window.onhashchange = () => openAddress((pending = readAddress()));
