import factory, { type MainModule } from "../../prebuilt/core.js";
import { Gateway } from "./gateway.js";

export type Core = MainModule;

/** The one-predictor engine. */
export const core: Gateway<MainModule> = /* @__PURE__ */ new Gateway(factory);
