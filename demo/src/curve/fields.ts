// The form for the options of `smooth`. It offers only what the chosen estimator takes.
import { type Estimator, estimators } from "kernreg";
import { create, type Settings } from "kernreg/plot";
import { setChoices } from "../page.js";

interface Field {
  name: keyof Settings;
  label: string;
  /** Values and their labels; "" is the default. Without them the field takes text. */
  choices?: Record<string, string>;
  placeholder?: string;
  /** The setting that it needs, and the one that it cannot go with. */
  needs?: keyof Settings;
  excludedBy?: keyof Settings;
}

function applies({ name, needs, excludedBy }: Field, settings: Settings): boolean {
  if ((needs && !settings[needs]) || (excludedBy && settings[excludedBy])) return false;
  // An estimator that is not known leaves every field on show, beside its error.
  const taken = estimators[(settings.estimator ?? "adaptive") as Estimator]?.options;
  return name === "estimator" || !taken || taken[name.replace("-", ".")] === true;
}

export const SELECTORS: Record<string, string> = {
  "rule-of-thumb": "Rule of thumb",
  plugin: "Plug-in",
  cv: "Cross-validation",
  gcv: "Generalised CV",
  aicc: "Corrected AIC",
  oscv: "One-sided CV",
  "bagged-cv": "Bagged CV",
  bootstrap: "Bootstrap",
};

const KERNELS = {
  "": "Default",
  gaussian: "Gaussian",
  epanechnikov: "Epanechnikov",
  biweight: "Biweight",
  triweight: "Triweight",
  tricube: "Tricube",
  triangular: "Triangular",
  uniform: "Uniform",
  cosine: "Cosine",
  gaussian4: "Gaussian, order 4",
  gaussian6: "Gaussian, order 6",
  epanechnikov4: "Epanechnikov, order 4",
  epanechnikov6: "Epanechnikov, order 6",
};

const ESTIMATORS = {
  "": "Adaptive",
  "local-polynomial": "Local polynomial",
  "nadaraya-watson": "Nadaraya–Watson",
  "priestley-chao": "Priestley–Chao",
  "gasser-muller": "Gasser–Müller",
  spline: "Smoothing spline",
};

const MAIN: Field[] = [
  { name: "estimator", label: "Estimator", choices: ESTIMATORS },
  { name: "kernel", label: "Kernel", choices: KERNELS },
  {
    name: "degree",
    label: "Degree",
    choices: { "": "Line", 0: "Constant", 2: "Quadratic", 3: "Cubic" },
  },
  { name: "bandwidth", label: "Selector", choices: { "": "Automatic", ...SELECTORS } },
  {
    name: "interval",
    label: "Band",
    choices: { "": "None", "0.8": "80%", "0.9": "90%", "0.95": "95%", "0.99": "99%" },
  },
  {
    name: "robust",
    label: "Outliers",
    choices: { "": "Count in full", true: "Weigh down" },
    excludedBy: "family",
  },
];

const ADVANCED: Field[] = [
  { name: "bandwidth", label: "Bandwidth", placeholder: "2.5, or 30 days" },
  { name: "span", label: "Span", placeholder: "Share of rows, as 0.3" },
  {
    name: "neighbors",
    label: "Neighbours",
    placeholder: "Number of rows",
    excludedBy: "span",
  },
  {
    name: "family",
    label: "Response",
    choices: { "": "Measurement", binomial: "Yes or no", poisson: "Count" },
  },
  {
    name: "boundary",
    label: "Boundary",
    choices: { "": "Corrected", none: "Uncorrected" },
  },
  {
    name: "interval-kind",
    label: "Band covers",
    choices: { "": "Each point", simultaneous: "The whole curve", prediction: "New rows" },
    needs: "interval",
  },
  {
    name: "interval-method",
    label: "Band from",
    choices: { "": "Formula", bootstrap: "Bootstrap" },
    needs: "interval",
  },
  {
    name: "correlation",
    label: "Noise",
    choices: { "": "May be correlated", none: "Independent" },
  },
  { name: "points", label: "Curve points", placeholder: "401" },
];

function withoutInapplicable(settings: Settings): Settings {
  const refused = [...MAIN, ...ADVANCED].filter((field) => !applies(field, settings));
  const kept = ([name, value]: [string, string]): boolean =>
    value !== "" && !refused.some((field) => field.name === name);
  return Object.fromEntries(Object.entries(settings).filter(kept));
}

export class SettingsForm {
  readonly element: HTMLElement;
  private readonly inputs = new Map<Field, HTMLInputElement | HTMLSelectElement>();
  private settings: Settings = {};

  constructor(private readonly onChange: (settings: Settings) => void) {
    const group = (fields: Field[]): HTMLElement =>
      create("div", { className: "fields" }, ...fields.map((field) => this.add(field)));
    const advanced = create("details", {}, create("summary", {}, "Advanced"), group(ADVANCED));
    this.element = create("div", {}, create("h2", {}, "Curve"), group(MAIN), advanced);
  }

  set(name: keyof Settings, value: string): void {
    this.settings = withoutInapplicable({ ...this.settings, [name]: value });
    this.onChange(this.settings);
  }

  sync(settings: Settings): void {
    this.settings = settings;
    for (const [field, input] of this.inputs) {
      const { name, choices } = field;
      const value = settings[name] ?? "";
      (input.parentElement as HTMLElement).hidden = !applies(field, settings);
      if (input instanceof HTMLInputElement) input.value = Object.hasOwn(SELECTORS, value) ? "" : value;
      else if (input.length === 0 || input.value !== value) {
        // The default leads, and a value from a link or a text field is listed even if it is not on offer.
        const listed = new Map([["", ""], ...Object.entries({ [value]: value, ...choices })]);
        setChoices(input, [...listed], value);
      }
    }
  }

  private add(field: Field): HTMLElement {
    const { name, label, choices, placeholder } = field;
    const input = choices ? create("select", { name }) : create("input", { name, type: "text", placeholder });
    input.onchange = () => this.set(name, input.value.trim());
    this.inputs.set(field, input);
    return create("label", {}, label, input);
  }
}
