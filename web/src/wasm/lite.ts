import factory, { type MainModule } from "../../prebuilt/lite.js";
import { Gateway } from "./gateway.js";

/** The engine with the default curve alone. */
export const lite: Gateway<MainModule> = /* @__PURE__ */ new Gateway(factory);
