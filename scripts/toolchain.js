// The pinned conda-forge environments of environments.json, kept in the user's cache folder.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { findProgram, root, run } from "./shell.js";

export const environments = JSON.parse(readFileSync(join(root, "scripts/environments.json"), "utf8"));

const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "kernreg");

/** Installs the named environment unless it is there with the same pins, and returns its prefix. */
export function ensureEnvironment(name, folder = cache) {
  const prefix = join(folder, name);
  const stamp = join(prefix, "kernreg-pins.txt");
  const pins = environments[name].join(" ");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === pins) return prefix;

  const installer = findProgram("micromamba", "mamba", "conda");
  if (!installer) {
    console.error(
      `The "${name}" environment comes from conda-forge, and needs micromamba, mamba or conda on PATH.\n` +
        "Get one from https://mamba.readthedocs.io (on macOS: brew install micromamba).",
    );
    process.exit(1);
  }
  rmSync(prefix, { recursive: true, force: true });
  const channel = ["--override-channels", "-c", "conda-forge"];
  run(installer, ["create", "-y", "-q", "-p", prefix, ...channel, ...environments[name]]);
  writeFileSync(stamp, pins);
  return prefix;
}

export const binaryenProgram = (name) => join(ensureEnvironment("binaryen"), "bin", name);

/** The toolchain's prefix, and the environment variables under which its programs run. */
export function toolchain() {
  const prefix = ensureEnvironment("toolchain");
  // --emit-tsd runs tsc, so the npm programs are on the path too.
  const path = [join(prefix, "bin"), join(root, "node_modules/.bin"), process.env.PATH];
  const env = {
    ...process.env,
    PATH: path.join(delimiter),
    CONDA_PREFIX: prefix,
    // Emscripten's own pin, Binaryen 117, cannot link an optimised build.
    EM_BINARYEN_ROOT: ensureEnvironment("binaryen"),
  };
  return { prefix, env };
}
