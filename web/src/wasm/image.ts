import factory, { type MainModule } from "../../prebuilt/image.js";
import { Gateway } from "./gateway.js";

export type ImageEngine = MainModule;

/** The engine for images. */
export const imageEngine: Gateway<ImageEngine> = /* @__PURE__ */ new Gateway(factory);
