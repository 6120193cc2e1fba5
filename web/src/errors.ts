export type ErrorCode =
  "invalid-data" | "invalid-option" | "too-large" | "unsupported-environment" | "disposed";

/** What every function of the package throws. The library keeps working afterwards. */
export class KernregError extends Error {
  override readonly name = "KernregError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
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

export function invalidData(message: string): never {
  throw new KernregError("invalid-data", message);
}

export function invalidOption(message: string): never {
  throw new KernregError("invalid-option", message);
}
