// The engine takes a choice by its place in a list. These are in the order of its own enumerations.
import { KERNEL_NAMES, type KernelName } from "../input/kernel-names.js";
import { SELECTORS } from "./types.js";

export const ENGINE_ESTIMATORS = [
  "adaptive",
  "local-polynomial",
  "priestley-chao",
  "gasser-muller",
  "lowess",
];
export const ENGINE_SELECTORS = ["given", "auto", ...SELECTORS];
export const FAMILIES = ["gaussian", "binomial", "poisson"];
export const ALGORITHMS = ["exact", "binned", "direct"];
export const INTERVAL_KINDS = ["pointwise", "simultaneous", "prediction"];

const ENGINE_KERNELS: KernelName[] = KERNEL_NAMES.filter((name) => name !== "quartic");

export function usualName(kernel: KernelName): KernelName {
  return kernel === "quartic" ? "biweight" : kernel;
}

export function kernelIndex(kernel: KernelName): number {
  return ENGINE_KERNELS.indexOf(usualName(kernel));
}
