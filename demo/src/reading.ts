// The form that says how a file is written, for where the reader cannot tell.
import type { ReadOptions } from "kernreg/table";
import { byId } from "./page.js";

const panel = byId<HTMLDetailsElement>("reading");
const form = panel.querySelector("form") as HTMLFormElement;

function chosenOptions(): ReadOptions {
  const chosen = [...new FormData(form)].filter(([, value]) => value !== "");
  const isSheetNumber = (name: string, value: unknown): boolean =>
    name === "sheet" && /^\d{1,2}$/.test(`${value}`);
  return Object.fromEntries(
    chosen.map(([name, value]) => [name, isSheetNumber(name, value) ? Number(value) : value]),
  );
}

/** Shows the form afresh, to call `reread` at each change; or with no `reread`, hides it. */
export function offerReadings(reread?: (options: ReadOptions) => void): void {
  form.reset();
  form.onchange = () => reread?.(chosenOptions());
  form.onsubmit = (event) => event.preventDefault();
  panel.hidden = !reread;
  panel.open = false;
}

/** Unfolds the form if one of the reader's messages asks for one of its options. */
export function unfoldFor(messages: string[]): void {
  const names = [...new FormData(form).keys()];
  panel.open ||= messages.some((message) => names.some((name) => message.includes(`option ${name}`)));
}
