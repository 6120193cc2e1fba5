import { Plot } from "kernreg/plot";

/** A plot in each of a figure's places for one. */
export function plotsIn(figure: HTMLElement): Plot[] {
  return [...figure.querySelectorAll(".plot")].map((place) => new Plot(place));
}

/** Calls `draw` with the figure's slider value, now and as it moves, and shows the text that it returns. */
export function followSlider(figure: HTMLElement, draw: (value: number) => string): void {
  const slider = figure.querySelector("input") as HTMLInputElement;
  const output = figure.querySelector("output") as HTMLOutputElement;
  const update = (): void => {
    output.value = draw(slider.valueAsNumber);
    slider.setAttribute("aria-valuetext", output.value);
  };
  slider.oninput = update;
  update();
}
