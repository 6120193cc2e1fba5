/// <reference lib="esnext.disposable" preserve="true" />
import { KernregError } from "../errors.js";
import type { Gateway, Instance } from "./gateway.js";

interface Deletable {
  delete(): void;
}

const finalizer = /* @__PURE__ */ new FinalizationRegistry<Deletable>((object) => object.delete());

/** `Symbol.dispose`, or the stand-in that transpiled `using` looks for where there is none. */
export const disposeSymbol: typeof Symbol.dispose =
  Symbol.dispose ?? /* @__PURE__ */ Symbol.for("Symbol.dispose");

/** Gives `using` to a class. Were the computed key its own, bundlers would keep the class even if unused. */
export abstract class Resource {
  abstract dispose(): void;

  [disposeSymbol](): void {
    this.dispose();
  }

  /** Vue wraps only objects without a tag in its proxies, through which private fields cannot be reached. */
  get [Symbol.toStringTag](): string {
    return "KernregResource";
  }
}

/** Owns an object in WebAssembly memory, and keeps alive the instance that holds it. */
export class Handle<Module extends Instance, Held extends Deletable> {
  #held?: { module: Module; object: Held };

  /** `owner` is the public class's name, for messages. */
  constructor(
    private readonly owner: string,
    private readonly gateway: Gateway<Module>,
    create: (module: Module) => Held | null,
  ) {
    // The binding gives null only with a failure, which the gateway throws.
    this.#held = gateway.call((module) => ({ module, object: create(module) as Held }));
    finalizer.register(this, this.#held.object, this);
  }

  use<Result>(job: (object: Held, module: Module) => Result): Result {
    if (!this.#held) throw new KernregError("disposed", `This ${this.owner} has been disposed.`);
    const { module, object } = this.#held;
    return this.gateway.call(() => job(object, module), module);
  }

  dispose(): void {
    finalizer.unregister(this);
    this.#held?.object.delete();
    this.#held = undefined;
  }
}
