import factory, { type MainModule } from "../../prebuilt/multivariate.js";
import { Gateway } from "./gateway.js";

export type Multivariate = MainModule;

/** The engine for several predictors. */
export const multivariate: Gateway<Multivariate> = /* @__PURE__ */ new Gateway(factory);
