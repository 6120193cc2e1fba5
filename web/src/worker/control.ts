import { isIterable } from "../input/columns.js";
import { type Rules, callable, checkOptions, isRecord, rule } from "../input/options.js";

/** What every call takes among its options. */
export interface Control {
  /** Told the share of the work that is done, and 1 at the end. */
  onProgress?: (fraction: number) => void;
  /** An abort rejects the call at once with the signal's reason, and stops the work. */
  signal?: AbortSignal;
}

export function controlRules(): Rules<Control> {
  // A signal of another frame is no instance of this frame's class.
  return {
    onProgress: callable,
    signal: rule(
      "an AbortSignal",
      (value) => isRecord(value) && "aborted" in value && "addEventListener" in value,
    ),
  };
}

/** Takes `onProgress` and `signal` out of the last argument. */
export function splitControl(args: unknown[]): [unknown[], Control] {
  const last = args.at(-1);
  if (!isRecord(last) || !("signal" in last || "onProgress" in last)) return [args, {}];
  const { signal, onProgress, ...options } = last;
  // A predictor may well be called "signal".
  if (isIterable(signal)) return [args, {}];
  const control = checkOptions({ signal, onProgress } as Control, controlRules());
  return [Object.keys(options).length > 0 ? [...args.slice(0, -1), options] : args.slice(0, -1), control];
}
