import { create } from "kernreg/plot";

export function byId<Type extends HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

export function button(
  label: string,
  onclick: () => unknown,
  ariaLabel: string | null = null,
): HTMLButtonElement {
  return create("button", { onclick, ariaLabel }, label);
}

/** Fills a select from pairs of a value and its label. */
export function setChoices(select: HTMLSelectElement, choices: [string, string][], value = ""): void {
  select.replaceChildren(...choices.map(([key, label]) => new Option(label, key)));
  select.value = value;
}

export function download(fileName: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  create("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
