import { launch } from "./launch.js";
import { Thread } from "./thread.js";

/** The thread of every function of one predictor. */
export const coreThread = /* @__PURE__ */ new Thread(() => launch(() => import("./threads/core.js?script")));
