import { TABLE } from "../../prebuilt/table.js";

/** "quartic" is another name for "biweight". */
export type KernelName = (typeof TABLE.options.kernel.words)[number] | "quartic";

export const KERNEL_NAMES: readonly KernelName[] = /* @__PURE__ */ (() => [
  ...TABLE.options.kernel.words,
  "quartic",
])();

/** A higher-order kernel's name ends in its order. */
export type SecondOrderKernel = Exclude<KernelName, `${string}${4 | 6}`>;

export const SECOND_ORDER_KERNELS = /* @__PURE__ */ KERNEL_NAMES.filter(
  (name): name is SecondOrderKernel => !/\d$/.test(name),
);
