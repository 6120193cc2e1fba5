import { extrasWasm } from "../../prebuilt/core-extras.js";
import type { MainModule } from "../../prebuilt/core.js";
import { core } from "./core.js";
import type { Caller, Instance } from "./gateway.js";

export type WholeCore = MainModule;

const completed = new WeakSet<Instance>();

/** The extras put their functions in the instance's table, where its bindings look for them. */
function complete(instance: Instance): WholeCore {
  const engine = instance as WholeCore;
  if (!completed.has(engine)) {
    new WebAssembly.Instance(new WebAssembly.Module(extrasWasm()), { primary: engine.wasmExports });
    completed.add(engine);
  }
  return engine;
}

/** The same instance as `core`, with the code that scripts/split-core.js took out. */
export const wholeCore: Caller<WholeCore> = {
  call: (job, module) => core.call((engine) => job(complete(engine)), module),
};

/** An object of the core, which its bindings take by address. */
export interface Held {
  address: number;
  delete(): void;
}

export function heldAt(address: number, destroy: (address: number) => void): Held {
  return { address, delete: () => destroy(address) };
}
