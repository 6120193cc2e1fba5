import { curveFigure } from "../plot/curves.js";
import { attachStyledShadow, create } from "../plot/dom.js";
import type { Line } from "../plot/figure.js";
import { latestOnly } from "../plot/latest.js";
import { type Fit, followWithLens } from "../plot/lens.js";
import { type Cursor, Plot } from "../plot/plot.js";
import { readSettings, SETTINGS } from "../plot/settings.js";
import type { Curve } from "../smooth/types.js";
import { Controls, ELEMENT_CSS } from "./controls.js";
import type { Data } from "./data.js";
import { attributesOf, DATA_ATTRIBUTES, type Group, load, type Loaded, release } from "./load.js";
import type { SummarySource } from "./summary.js";

const LOOK_ATTRIBUTES = ["x-label", "y-label", "controls", "explain"];

// So that importing the module on a server, or in the worker, does no harm.
const Base: typeof HTMLElement = globalThis.HTMLElement ?? Object;

/** `<kernreg-plot>`: rows, their smooth curves and bands, as a figure. */
export class KernregPlot extends Base {
  static readonly observedAttributes: string[] = [...DATA_ATTRIBUTES, ...LOOK_ATTRIBUTES, ...SETTINGS];

  /** The curves of the last fit, one for each group. */
  curves: Curve[] = [];

  readonly #figure = create("div");
  readonly #error = create("p", { role: "alert" });
  readonly #warnings = create("p");
  readonly #controls = new Controls(this);
  readonly #plot: Plot = new Plot(this.#figure, { onCursor: (cursor) => this.#explain(cursor) });
  readonly #moveLens = followWithLens(
    () => this.#plot,
    () => this.#fits,
  );
  readonly #visibility = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.#wake(),
    { rootMargin: "300px" },
  );
  readonly #refresh = latestOnly<undefined>(() => this.#update());
  #data?: Data | SummarySource;
  #lines: Line[] = [];
  #loaded?: Loaded;
  #fits: Fit[] = [];
  #isAwake = false;
  #isQueued = false;
  #isDataStale = true;

  constructor() {
    super();
    attachStyledShadow(this, ELEMENT_CSS).append(
      this.#figure,
      this.#error,
      this.#controls.element,
      this.#warnings,
    );
    // A property that was set before the element was defined hides the accessor.
    for (const name of ["data", "lines"] as const) {
      if (!Object.hasOwn(this, name)) continue;
      const value = this[name];
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  /** Rows, an object of columns, a table or a summary. It takes precedence over `src` and an inline table. */
  get data(): Data | SummarySource | undefined {
    return this.#data;
  }

  set data(data: Data | SummarySource | undefined) {
    this.#data = data ?? undefined;
    this.#isDataStale = true;
    this.#schedule();
  }

  /** More lines to draw beside the curves, such as a target or a known truth. */
  get lines(): Line[] {
    return this.#lines;
  }

  set lines(lines: Line[]) {
    this.#lines = lines;
    this.#schedule();
  }

  connectedCallback(): void {
    this.#visibility.observe(this);
    addEventListener("beforeprint", this.#wake);
  }

  disconnectedCallback(): void {
    this.#visibility.disconnect();
    removeEventListener("beforeprint", this.#wake);
    this.#isAwake = false;
    this.#refresh(undefined);
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (before === after) return;
    if (DATA_ATTRIBUTES.includes(name)) this.#isDataStale = true;
    this.#schedule();
  }

  readonly #wake = (): void => {
    // An inline table may not have been parsed to its end yet.
    if (document.readyState === "loading") return document.addEventListener("DOMContentLoaded", this.#wake);
    if (this.#isAwake || !this.isConnected) return;
    this.#isAwake = true;
    this.#schedule();
  };

  /** Changes that are made together are fitted together. */
  #schedule(): void {
    if (this.#isQueued || !this.#isAwake) return;
    this.#isQueued = true;
    queueMicrotask(() => {
      this.#isQueued = false;
      this.#refresh(undefined);
    });
  }

  #release(): void {
    release(this.#loaded?.groups);
    this.#loaded = undefined;
    this.#fits = [];
  }

  async #fit({ names, groups, warnings }: Loaded): Promise<void> {
    const options = readSettings(attributesOf(this, SETTINGS));
    const fit = async (group: Group): Promise<Fit> => ({
      ...group,
      options,
      curve: await group.smoother.smooth(options),
    });
    this.#fits = await Promise.all(groups.map(fit));
    this.curves = this.#fits.map(({ curve }) => curve);

    const labels = { x: this.getAttribute("x-label") ?? names.x, y: this.getAttribute("y-label") ?? names.y };
    const figure = curveFigure(
      groups.map(({ series }) => series),
      this.curves,
      labels,
      options,
    );
    const curves = (figure.lines ?? []).map((line) => ({
      ...line,
      label: line.label ?? (this.#lines.length > 0 ? "Estimate" : undefined),
    }));
    this.#controls.show(this.curves);
    this.#figure.hidden = false;
    this.#error.textContent = "";
    this.#warnings.textContent = warnings.join(" ");
    this.#plot.draw({ ...figure, lines: [...this.#lines, ...curves] });
    this.#explain(undefined);
  }

  /** With the cursor away, the lens rests at the x that `explain` gives, if it gives one. */
  #explain(cursor: Cursor | undefined): void {
    const rest = parseFloat(this.getAttribute("explain") ?? "");
    const resting = Number.isNaN(rest) ? undefined : { x: rest, color: 0 };
    this.#moveLens(this.hasAttribute("explain") ? (cursor ?? resting) : undefined);
  }

  async #update(): Promise<void> {
    if (!this.#isAwake) return this.#release();
    try {
      if (this.#isDataStale || !this.#loaded) {
        this.#isDataStale = false;
        this.#release();
        this.#loaded = await load(this, this.#data);
      }
      // Data that were replaced while they loaded are not drawn: their successor is on its way.
      if (!this.#loaded || this.#isDataStale) return;
      await this.#fit(this.#loaded);
      this.dispatchEvent(new CustomEvent("fit", { detail: this.curves }));
    } catch (error) {
      this.curves = [];
      this.#figure.hidden = true;
      this.#error.textContent = (error as Error).message;
      this.dispatchEvent(new CustomEvent("error", { detail: error }));
    }
  }
}
