import factory, { type MainModule } from "../../prebuilt/core.js";
import { Gateway } from "./gateway.js";

/** The one-predictor engine, with only the code that `smooth` needs. `wholeCore` has the rest. */
export const core: Gateway<Pick<MainModule, "smooth" | "HEAPU8">> = /* @__PURE__ */ new Gateway(factory);
