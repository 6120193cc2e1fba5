export type ErrorCode =
  "invalid-data" | "invalid-option" | "too-large" | "unsupported-environment" | "disposed";

/** Where a failure lies. Each is given where it applies. */
export interface ErrorPlace {
  /** The option at fault, such as "bandwidth" or "interval.level". */
  option?: string;
  /** The row at fault, counted from 0 in the caller's data. */
  row?: number;
  /** The group whose curve failed. */
  group?: unknown;
}

/** What every function of the package throws. The library keeps working afterwards. */
export class KernregError extends Error {
  override readonly name = "KernregError";
  readonly code: ErrorCode;
  declare readonly option?: string;
  declare readonly row?: number;
  declare readonly group?: unknown;

  constructor(code: ErrorCode, message: string, details: ErrorOptions & ErrorPlace = {}) {
    super(message, details);
    this.code = code;
    Object.assign(this, placeOf(details));
  }
}

/** Those parts of an error's place that apply. */
export function placeOf({ option, row, group }: ErrorPlace): ErrorPlace {
  return {
    ...(option !== undefined && { option }),
    ...(row !== undefined && { row }),
    ...(group !== undefined && { group }),
  };
}

/** The same error, as that of one group. */
export function inGroup(error: KernregError, group: unknown): KernregError {
  return new KernregError(error.code, `In group ${show(group)}: ${error.message}`, {
    ...placeOf(error),
    group,
  });
}

/** A value as an error message shows it. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return "an array";
  if (value instanceof Date) return "a Date";
  if (typeof value === "object" && value !== null) return "an object";
  return String(value);
}

export function invalidData(message: string, place?: ErrorPlace): never {
  throw new KernregError("invalid-data", message, place);
}

export function invalidOption(message: string, option?: string): never {
  throw new KernregError("invalid-option", message, { option });
}
