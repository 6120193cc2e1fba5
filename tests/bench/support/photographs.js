import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "../../../scripts/shell.js";
import { toolchain } from "../../../scripts/toolchain.js";
import { timePython } from "./peers.js";

/** For a Python call whose answer is wanted and whose time is not. */
export const ONCE = { batchMs: 0, batches: 1 };

/** Up to 512 × 512 pixels of one of scikit-image's photographs, in grey (1 channel) or RGB (3). */
export async function photograph(name, channels = 1) {
  const { value } = await timePython({
    packages: ["scikit-image"],
    setup: `from skimage import color, data, util\nimage = data.${name}()[:512, :512]`,
    call: channels === 3 ? "image" : "image if image.ndim == 2 else util.img_as_ubyte(color.rgb2gray(image))",
    results: { samples: "value", shape: "value.shape" },
    plan: ONCE,
  });
  const [height, width] = value.shape;
  return { data: Uint8ClampedArray.from(value.samples), width, height, channels };
}

const THROUGH_JPEG = `
import io
import numpy as np
from PIL import Image
def through_jpeg(samples, quality):
    file = io.BytesIO()
    Image.fromarray(samples.squeeze().astype(np.uint8)).save(file, "JPEG", quality=quality)
    return np.asarray(Image.open(file))`;

/** A grey or RGB image of bytes, saved by Pillow as a JPEG and decoded. */
export async function throughJpeg(image, quality) {
  const { value } = await timePython({
    packages: ["pillow"],
    data: { x: image.data },
    setup: THROUGH_JPEG,
    call: `through_jpeg(x.reshape(${image.height}, ${image.width}, -1), ${quality})`,
    results: { samples: "value" },
    plan: ONCE,
  });
  return { ...image, data: Uint8ClampedArray.from(value.samples) };
}

/** Compiles the tests' scalar reference to WebAssembly, and returns it as a function of a grey image. */
export function compilePublishedRecipe() {
  const program = join(root, "build", "published-recipe.wasm");
  mkdirSync(join(root, "build"), { recursive: true });
  const flags = [
    "-std=c++20",
    "-O3",
    "-Itests/cpp",
    "-Wno-version-check",
    "--no-entry",
    "-sINITIAL_MEMORY=64MB",
  ];
  const source = join(import.meta.dirname, "published-recipe.cpp");
  run("em++", [...flags, "-sEXPORTED_FUNCTIONS=_prepare,_denoise", source, "-o", program], {
    env: toolchain().env,
  });

  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(program)));
  exports._initialize();
  return ({ data, width, height }) => {
    const samplesAt = (address) => new Float64Array(exports.memory.buffer, address, data.length);
    samplesAt(exports.prepare(width, height)).set(data);
    return { data: samplesAt(exports.denoise()).slice(), width, height };
  };
}
