import { denoise, inpaint, steeringKernels, upscale } from "kernreg/image";
import { cat, fixture, reduced, withMissing, withNoise } from "../web/support/pictures.js";
import { cross } from "./support/grid.js";
import { label, matchRecorded } from "./support/recording.js";

matchRecorded(import.meta.url, (add) => {
  for (const channels of [1, 3, 4]) {
    const clean = reduced(cat(channels), 4);
    const noisy = withNoise(clean, 15);
    const name = `channels=${channels}`;
    for (const options of [
      ...cross({
        method: ["steering", "classic", "bilateral"],
        degree: channels === 1 ? [0, 1, 2] : [undefined],
      }),
      { sigma: 25, iterations: 2 },
      { method: "classic", bandwidth: 1.5 },
    ]) {
      add(label("denoise", name, options), () => denoise(noisy, options));
    }
    const { image, known } = withMissing(clean, 0.4);
    add(`inpaint ${name}`, () => inpaint(image, known));
    for (const factor of [1.5, 2]) add(`upscale ${name} by ${factor}`, () => upscale(clean, factor));
    add(`steeringKernels ${name}`, () => steeringKernels(noisy, { spacing: 8 }));
  }
  add("denoise bytes", () => denoise(withNoise(cat(), 20)));
  add("denoise a JPEG", () => denoise(fixture("portrait-85.rgb")));
});
