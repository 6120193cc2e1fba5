import { type ErrorCode, type ErrorPlace, KernregError } from "../errors.js";

/** The instance's heap never shrinks, so one that has grown past this is left to the garbage collector. */
const RETIRE_AT_BYTES = 128 * 2 ** 20;

export interface Instance {
  HEAPU8: Uint8Array;
}

// Calls are synchronous, so one slot of each serves all modules.
let failure: { error: unknown } | undefined;
let progressListener: ((fraction: number) => void) | undefined;

/** Whether some instance on this thread has grown large enough to be retired. */
export let hasGrownLarge = false;

/** Runs `job`, and tells `listener` the share of the work done whenever the engine reports it. */
export function withProgress<Result>(listener: (fraction: number) => void, job: () => Result): Result {
  const outer = progressListener;
  progressListener = listener;
  try {
    return job();
  } finally {
    progressListener = outer;
  }
}

/**
 * Makes a function safe for the engine to call. An exception must not unwind WebAssembly frames, so it
 * is kept, `fallback` is returned, and the exception is thrown when the engine's call has ended.
 */
export function shielded<Args extends unknown[], Result>(
  callback: (...args: Args) => Result,
  fallback: Result,
): (...args: Args) => Result {
  return (...args) => {
    if (failure) return fallback;
    try {
      return callback(...args);
    } catch (error) {
      failure = { error };
      return fallback;
    }
  };
}

function explainStartFailure(cause: unknown): KernregError {
  // The kind of error does not tell: an old Chrome refuses a large module with a RangeError too.
  if (/out of memory|allocat/i.test(String(cause))) {
    return new KernregError("too-large", "There is not enough memory to start the engine.", { cause });
  }
  const message =
    "kernreg could not compile its WebAssembly. It needs Chrome 115, Firefox 113, Safari 16.4 or Node 20.19 " +
    "and, under a Content-Security-Policy, 'wasm-unsafe-eval' added to script-src. It cannot run where " +
    `compiling is forbidden, as in Cloudflare Workers. The cause: ${cause}`;
  return new KernregError("unsupported-environment", message, { cause });
}

/** The one way into a WebAssembly module: starts it on first use, and turns its failures into errors. */
export class Gateway<Module extends Instance> {
  private current?: Module;
  private retired?: WeakRef<Module>;

  /** `factory` is the default export of the module's generated glue. */
  constructor(private readonly factory: (hooks: object) => Module) {}

  /** Runs `job` on the current instance, or on the one that holds an object. Make one engine call a job. */
  call<Result>(job: (module: Module) => Result, module: Module = this.instance()): Result {
    let result: Result | undefined;
    try {
      result = job(module);
    } catch (error) {
      // After a trap the heap may be in any state.
      if (error instanceof WebAssembly.RuntimeError) this.current = this.retired = undefined;
      failure ??= { error };
    }
    if (module === this.current && module.HEAPU8.length > RETIRE_AT_BYTES) {
      hasGrownLarge = true;
      this.retired = new WeakRef(module);
      this.current = undefined;
    }
    if (!failure) return result as Result;
    const { error } = failure;
    failure = undefined;
    throw error;
  }

  private instance(): Module {
    return this.current ?? this.retired?.deref() ?? (this.current = this.start());
  }

  private start(): Module {
    const hooks = {
      onFailure: (code: ErrorCode, message: string, place: ErrorPlace) =>
        (failure ??= { error: new KernregError(code, message, place) }),
      onProgress: shielded((fraction: number) => progressListener?.(fraction), undefined),
    };
    try {
      return this.factory(hooks);
    } catch (error) {
      throw explainStartFailure(error);
    }
  }
}
