// What the values of x say about how to show them.
import { range } from "d3-array";
import { DAY } from "../input/text.js";
import type { Axis, Figure } from "./figure.js";
import { localOffset } from "./time.js";

const VALUES_READ = 499;

function sampleOf({ x }: { x: ArrayLike<number> }): number[] {
  const first = range(Math.min(x.length, 20));
  return [...first, ...range(0, x.length, Math.ceil(x.length / VALUES_READ))].map((row) => x[row]);
}

/**
 * The x axis, with the step and the zone that its values have. Whole numbers, such as years, have a step of 1, and
 * days of a day. `new Date(2024, 0, 5)` is a local midnight, which in UTC may be on the day before.
 */
export function inferAxis({ x: axis, points = [], lines = [] }: Omit<Figure, "y">): Axis {
  const values = (points.length > 0 ? points : lines).flatMap(sampleOf).filter(Number.isFinite);
  const areAll = (test: (value: number) => boolean): boolean => values.length > 0 && values.every(test);
  if (axis.type !== "time") return { step: areAll(Number.isInteger) ? 1 : undefined, ...axis };
  const areDays = {
    utc: areAll((time) => time % DAY === 0),
    local: areAll((time) => (time + localOffset(time)) % DAY === 0),
  };
  const zone = axis.zone ?? (areDays.local && !areDays.utc ? "local" : "utc");
  return { step: areDays[zone] ? DAY : undefined, ...axis, zone };
}

/** The nearest value that the axis's step allows. */
export function snapToStep({ step, zone }: Axis, value: number): number {
  if (!step) return value;
  const offsetAt = (time: number): number => (zone === "local" ? localOffset(time) : 0);
  const onClock = Math.round((value + offsetAt(value)) / step) * step;
  return onClock - offsetAt(onClock - offsetAt(value));
}
