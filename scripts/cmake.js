// The CMake builds: WebAssembly in build/, native tests in build/native/ and the fuzzers in build/fuzz/.
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { root, run } from "./shell.js";
import { toolchain } from "./toolchain.js";

function nativeWith(option) {
  return (prefix) => [
    "cmake",
    `-D${option}=ON`,
    "-DCMAKE_CXX_COMPILER=clang++",
    `-DCMAKE_PREFIX_PATH=${prefix}`,
  ];
}

const builds = {
  wasm: {
    folder: "build",
    configure: (prefix) => ["emcmake", "cmake", `-DCMAKE_FIND_ROOT_PATH=${prefix}`],
  },
  native: { folder: "build/native", configure: nativeWith("KERNREG_TESTS") },
  fuzz: { folder: "build/fuzz", configure: nativeWith("KERNREG_FUZZ") },
};

/** Configures one of the builds if it is new, and returns its folder. */
function configure(kind) {
  const { prefix, env } = toolchain();
  const { folder } = builds[kind];
  if (!existsSync(join(root, folder, "build.ninja"))) {
    const [command, ...args] = builds[kind].configure(prefix);
    run(command, [...args, "-G", "Ninja", "-B", folder], { env });
  }
  return join(root, folder);
}

/** Builds the given targets, or all of them, and returns the build's folder. */
export function build(kind, targets = []) {
  const folder = configure(kind);
  const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? String(availableParallelism());
  run("ninja", ["-C", folder, "-j", jobs, ...targets], { env: toolchain().env });
  return folder;
}
