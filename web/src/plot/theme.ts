import { create } from "./dom.js";
import type { Color } from "./figure.js";

// Mid-tones, which hold up on light and dark pages alike.
const PALETTE = ["#2b7bc4", "#d9572b", "#1f9a78", "#a660c2", "#c4901a", "#d4548b", "#6f9a2c", "#7b8594"];

export function cssColor(color: Color | "paper"): string {
  if (typeof color === "string") return `var(--${color})`;
  const index = color % PALETTE.length;
  return `var(--kernreg-color-${index + 1}, ${PALETTE[index]})`;
}

/** Resolves the page's custom properties for a canvas, and says when they change. */
export class Theme {
  readonly element = create("div", { className: "theme" });
  private readonly probes = new Map<Color | "paper", HTMLElement>();

  constructor(onChange: () => void) {
    // The probes have a transition on their colour: no other event tells of a changed property.
    this.element.addEventListener("transitionend", onChange);
  }

  resolve(color: Color | "paper"): string {
    let probe = this.probes.get(color);
    if (!probe) {
      probe = this.element.appendChild(create("i"));
      probe.style.color = cssColor(color);
      this.probes.set(color, probe);
    }
    return getComputedStyle(probe).color;
  }
}

export const PLOT_CSS = `
:host {
  --ink: var(--kernreg-text, currentColor);
  --muted: var(--kernreg-muted, color-mix(in srgb, var(--ink) 72%, transparent));
  --grid: var(--kernreg-grid, color-mix(in srgb, var(--ink) 11%, transparent));
  --paper: var(--kernreg-background, Canvas);
  display: block;
  color: var(--ink);
  font: var(--kernreg-font-size, 13px) / 1.35 var(--kernreg-font, system-ui, sans-serif);
  font-variant-numeric: tabular-nums;
}
[hidden] { display: none !important; }
.theme { position: absolute; }
.theme i { transition: color 1ms; }
.legend { display: flex; flex-wrap: wrap; gap: 2px 18px; margin: 0 0 8px; padding: 0; list-style: none; }
.legend li { overflow-wrap: anywhere; }
.swatch { display: inline-block; width: 16px; margin-right: 6px; border-top: 3px solid; vertical-align: middle; }
.swatch.dashed { border-top: 2px dashed; }
.frame { position: relative; height: var(--kernreg-height, 360px); touch-action: pan-y; user-select: none; }
.frame:focus-visible { outline: 2px solid ${cssColor(0)}; outline-offset: 4px; border-radius: 2px; }
canvas, svg { position: absolute; }
svg { inset: 0; width: 100%; height: 100%; }
text { fill: var(--muted); }
.title { fill: var(--ink); font-weight: 600; }
.domain, .x .tick line { stroke: var(--muted); }
.y .tick line { stroke: var(--grid); }
.band { fill: currentColor; fill-opacity: var(--kernreg-band-opacity, 0.18); }
.line { fill: none; stroke: currentColor; stroke-width: var(--kernreg-line-width, 2.25px); stroke-linejoin: round; stroke-linecap: round; }
.line.dashed { stroke-width: 1.5px; stroke-dasharray: 5 4; stroke-linecap: butt; }
.line.thin { stroke-width: 1px; stroke-opacity: 0.35; }
.rule line, .cursor line { stroke: var(--muted); stroke-dasharray: 2 3; }
.cursor circle { fill: currentColor; stroke: var(--paper); stroke-width: 1.5px; }
.lens circle { fill: currentColor; fill-opacity: 0.45; }
.lens .negative { fill: none; stroke: currentColor; stroke-opacity: 0.6; }
.lens .weights { fill: currentColor; fill-opacity: 0.16; stroke: currentColor; stroke-opacity: 0.55; }
.lens .fit { fill: none; stroke: var(--ink); stroke-width: 2px; stroke-linecap: round; }
.tooltip {
  position: absolute; top: 26px; width: max-content; max-width: 46%; box-sizing: border-box; padding: 6px 9px;
  border: 1px solid var(--grid); border-radius: 5px; background: var(--paper); color: var(--kernreg-text, CanvasText);
  box-shadow: 0 2px 8px #0002; overflow-wrap: anywhere; pointer-events: none;
}
.tooltip:empty { opacity: 0; }
.tooltip .swatch { width: 10px; }
.tooltip small { font-size: inherit; opacity: 0.75; white-space: nowrap; }
`;
