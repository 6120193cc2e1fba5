// Workers run side by side, so these are wall times: they mean something only on an idle machine.
import * as local from "kernreg/image";
import { denoise } from "kernreg/worker";
import { repeated, rmse, withNoise } from "../../web/support/pictures.js";
import { photograph } from "../support/photographs.js";

async function leastWallTime(call, runs) {
  let ms = Infinity;
  let value;
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    value = await call();
    ms = Math.min(ms, performance.now() - start);
  }
  return { ms, value };
}

const twoWorkers = ({ width, height, channels, runs }) => ({
  name: `Denoise ${width} × ${height} ${channels === 1 ? "grey" : "colour"} on two workers`,
  peer: "The synchronous call",
  target: 1.7,
  async run() {
    const noisy = withNoise(repeated(await photograph("astronaut", channels), width, height), 25);
    const peer = await leastWallTime(() => local.denoise(noisy), runs);
    const ours = await leastWallTime(() => denoise(noisy, { workers: 2 }), runs);
    if (rmse(ours.value, peer.value) !== 0) throw new Error("The workers' result differs");
    return { ours: ours.ms, peer: peer.ms, check: "identical" };
  },
});

const memory = {
  name: "Peak memory, denoising 12 megapixels of colour on two workers",
  peer: "The limit",
  unit: "MB",
  target: 1,
  async run() {
    const tile = await photograph("astronaut", 3);
    const noisy = repeated(withNoise(tile, 25), 4000, 3000);
    let reports = 0;
    const { ms, value } = await leastWallTime(
      () => denoise(noisy, { workers: 2, onProgress: () => reports++ }),
      1,
    );
    const peak = process.resourceUsage().maxRSS / 1000;
    const error = rmse(value, repeated(tile, 4000, 3000));
    if (!(error < 8)) throw new Error(`An error of ${error}`);
    const check = `${(ms / 1000).toFixed(1)} s, ${reports} progress reports, error ${error.toFixed(2)}`;
    return { ours: peak, peer: 1000, check };
  },
};

export default [
  twoWorkers({ width: 512, height: 512, channels: 1, runs: 15 }),
  twoWorkers({ width: 1600, height: 1200, channels: 3, runs: 3 }),
  memory,
];
