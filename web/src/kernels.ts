import type { KernelConstants } from "../prebuilt/core.js";
import { KERNEL_NAMES, type KernelName } from "./input/kernel-names.js";
import { core } from "./wasm/core.js";

export interface KernelInfo {
  /** K(u), which integrates to 1. */
  evaluate(u: number): number;
  /** K is zero beyond ±support: 1, or Infinity for the Gaussians. */
  readonly support: number;
  /** ∫u²K(u)du */
  readonly mu2: number;
  /** ∫K(u)²du */
  readonly roughness: number;
  /** Asymptotic efficiency beside the Epanechnikov kernel of the same order. */
  readonly efficiency: number;
}

// Getters, because importing the package must not start the engine.
function describe(name: KernelName): KernelInfo {
  let known: KernelConstants | undefined;
  const constants = (): KernelConstants => (known ??= core.call((engine) => engine.kernelConstants(name)));
  return {
    evaluate: (u) => core.call((engine) => engine.evaluateKernel(name, Number(u))),
    get support() {
      return constants().support;
    },
    get mu2() {
      return constants().mu2;
    },
    get roughness() {
      return constants().roughness;
    },
    get efficiency() {
      return constants().efficiency;
    },
  };
}

/** Each kernel's function and constants, by name. */
export const kernels = /* @__PURE__ */ Object.fromEntries(
  /* @__PURE__ */ KERNEL_NAMES.map((name) => [name, describe(name)]),
) as Readonly<Record<KernelName, KernelInfo>>;
