// Errors are root mean squares in grey levels, on photographs that the constants were not fitted to.
import { denoise, inpaint, upscale } from "kernreg/image";
import {
  errorOfBestSigma,
  reduced,
  repeated,
  rmse,
  withBlurredNoise,
  withMissing,
  withNoise,
} from "../../web/support/pictures.js";
import { timePython } from "../support/peers.js";
import { ONCE, compilePublishedRecipe, photograph, throughJpeg } from "../support/photographs.js";
import { time } from "../support/timing.js";

const PHOTOGRAPHS = ["camera", "astronaut", "moon", "page", "hubble_deep_field", "grass"];

/** Runs Python on the grey image `x`, and returns the image that `call` gives. */
async function inPython(image, { setup, call, data }) {
  const { value } = await timePython({
    packages: ["scikit-image", "scipy"],
    data: { x: image.data, ...data },
    setup: `import numpy as np\nx = x.reshape(${image.height}, ${image.width})\n${setup}`,
    call: `np.clip(${call}, 0, 255)`,
    results: { data: "value" },
    plan: ONCE,
  });
  return value;
}

const speed = {
  name: "Denoise 512 × 512 grey, noise 25",
  peer: "The published recipe, scalar C++ in WebAssembly",
  target: 10,
  async run() {
    const clean = await photograph("camera");
    const noisy = withNoise(clean, 25);
    const publishedRecipe = compilePublishedRecipe();
    // The first call runs as unoptimised code to its end.
    publishedRecipe(repeated(noisy, 128, 128));
    const peer = time(() => publishedRecipe(noisy));
    const ours = time(() => denoise(noisy));
    const [ourError, peerError] = [ours, peer].map(({ value }) => rmse(value, clean));
    if (!(ourError < peerError)) throw new Error(`An error of ${ourError}, against ${peerError}`);
    return {
      ours: ours.ms,
      peer: peer.ms,
      check: `error ${ourError.toFixed(2)} against ${peerError.toFixed(2)}`,
    };
  },
};

const TUNED_MEANS = `
from skimage.restoration import denoise_nl_means
shapes = [(5, 7), (7, 4), (11, 5)]
tries = [denoise_nl_means(x, size, reach, h, sigma=25) for size, reach in shapes for h in (12.5, 15, 17.5, 20)]
best = min(tries, key=lambda image: np.square(image.ravel() - clean).sum())`;

const denoising = (name) => ({
  name: `Error at noise 25, ${name}`,
  peer: "Non-local means, tuned with the clean image",
  unit: "levels",
  target: ["camera", "astronaut"].includes(name) ? 1 : undefined,
  async run() {
    const clean = await photograph(name);
    const noisy = withNoise(clean, 25);
    const peer = await inPython(noisy, { setup: TUNED_MEANS, call: "best", data: { clean: clean.data } });
    const result = denoise(noisy);
    return {
      ours: rmse(result, clean),
      peer: rmse(peer, clean),
      check: `found noise ${result.sigma.toFixed(1)}`,
    };
  },
});

const CAMERA_NOISE = [
  { quality: 70, blur: 0.7, sigma: 14 },
  { quality: 85, blur: 1, sigma: 10 },
  { quality: 95, blur: 1.3, sigma: 8 },
];
const IN_COLOUR = ["astronaut", "hubble_deep_field"];

const denoisingJpeg = (name, { quality, blur, sigma }) => ({
  name: `Error at noise ${sigma} blurred by ${blur}, JPEG quality ${quality}, ${name}`,
  peer: "The best sigma, chosen with the clean image",
  unit: "levels",
  target: 0.91,
  async run() {
    const clean = await photograph(name, IN_COLOUR.includes(name) ? 3 : 1);
    const noisy = await throughJpeg(withBlurredNoise(clean, { sigma, blur }), quality);
    const result = denoise(noisy);
    return {
      ours: rmse(result, clean),
      peer: errorOfBestSigma((given) => denoise(noisy, { sigma: given }), clean, sigma),
      check: `from ${rmse(noisy, clean).toFixed(2)}; found noise ${result.sigma.toFixed(1)}`,
    };
  },
});

const INTERPOLATION = `
from scipy.interpolate import griddata
known = known.reshape(x.shape) > 0
linear, nearest = (griddata(np.nonzero(known), x[known], tuple(np.indices(x.shape)), way) for way in ("linear", "nearest"))`;

const inpainting = (name) => ({
  name: `Error with 85% missing, ${name}`,
  peer: "Linear interpolation",
  unit: "levels",
  target: 1,
  async run() {
    const clean = await photograph(name);
    const { image, known } = withMissing(clean, 0.15);
    const call = "np.where(np.isnan(linear), nearest, linear)";
    const peer = await inPython(image, { setup: INTERPOLATION, call, data: { known } });
    return { ours: rmse(inpaint(image, known), clean), peer: rmse(peer, clean) };
  },
});

const upscaling = (name) => ({
  name: `Error after enlarging 4 times, ${name}`,
  peer: "Pillow's Lanczos filter",
  unit: "levels",
  target: 1,
  async run() {
    const clean = await photograph(name);
    const small = reduced(clean, 4);
    const call = "Image.fromarray(x.astype('f')).resize((512, 512), Image.LANCZOS)";
    const peer = await inPython(small, { setup: "from PIL import Image", call });
    return { ours: rmse(upscale(small, 4), clean), peer: rmse(peer, clean) };
  },
});

export default [
  speed,
  ...PHOTOGRAPHS.map(denoising),
  ...PHOTOGRAPHS.flatMap((name) => CAMERA_NOISE.map((noise) => denoisingJpeg(name, noise))),
  ...PHOTOGRAPHS.map(inpainting),
  ...["camera", "astronaut"].map(upscaling),
];
