import { pointer, select } from "d3-selection";
import type { Layout, Scale } from "./layout.js";

/** From the left and the top of the frame. */
export type Pixel = [number, number];

export interface CursorOptions {
  /** The frame's present layout, if it has been drawn. */
  layout(): Layout | undefined;
  /** Told where the cursor is, which is within the axes; or `undefined` when it goes. */
  onMove(pixel: Pixel | undefined, isByKey: boolean): void;
  /** Whether the up and down arrows move it too. Otherwise they scroll the page. */
  movesUp?: boolean;
}

/** How far each key moves the cursor along x and y, as a share of the axis. */
const KEY_STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-0.02, 0],
  ArrowRight: [0.02, 0],
  Home: [-1, 0],
  End: [1, 0],
  ArrowUp: [0, 0.02],
  ArrowDown: [0, -0.02],
};

function clamp(pixel: number, { range }: Scale): number {
  return Math.min(Math.max(...range), Math.max(Math.min(...range), pixel));
}

function stepAlong({ range: [first, last] }: Scale, step: number, from = (first + last) / 2): number {
  return from + step * (last - first);
}

/** Lets the pointer and the keys move a cursor over a frame. The keys start from its middle. */
export function trackCursor(frame: HTMLElement, { layout, onMove, movesUp = false }: CursorOptions): void {
  // The caller may snap the cursor to its data. The keys step from here, and so never stick.
  let cursor: Pixel | undefined;
  const moveTo = (pixel?: Pixel, isByKey = false): void => {
    const axes = layout();
    cursor = pixel && axes && [clamp(pixel[0], axes.x), clamp(pixel[1], axes.y)];
    onMove(cursor, isByKey);
  };
  const handleKey = (event: KeyboardEvent): void => {
    if (event.key === "Escape") moveTo();
    const axes = layout();
    // With a modifier, a key is the browser's or the zoom's.
    const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!axes || isModified || !Object.hasOwn(KEY_STEPS, event.key)) return;
    const [across, up] = KEY_STEPS[event.key];
    if (up !== 0 && !movesUp) return;
    event.preventDefault();
    moveTo([stepAlong(axes.x, across, cursor?.[0]), stepAlong(axes.y, up, cursor?.[1])], true);
  };
  select(frame)
    .on("pointermove pointerdown", (event: PointerEvent) => moveTo(pointer(event)))
    .on("pointerleave", (event: PointerEvent) => event.pointerType === "touch" || moveTo())
    .on("blur pointercancel", () => moveTo())
    .on("keydown", handleKey);
}
