export { type ErrorCode, KernregError } from "./errors.js";
export type { Column, Value } from "./input/columns.js";
export type { Duration } from "./input/duration.js";
export type { KernelName } from "./input/kernel-names.js";
export type { Field } from "./input/rows.js";
export { type KernelInfo, kernels } from "./kernels.js";
