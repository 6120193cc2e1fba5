import type { MainModule } from "../../prebuilt/core.js";
export { core as wholeCore } from "./core.js";
export type WholeCore = MainModule;
export interface Held {
  address: number;
  delete(): void;
}
export function heldAt(address: number, destroy: (address: number) => void): Held {
  return { address, delete: () => destroy(address) };
}
