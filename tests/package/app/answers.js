// The same calls for Node and the browser. The sample needs only arithmetic, which both round alike.
const x = Array.from({ length: 5000 }, (_, row) => ((row * 7919) % 5000) / 5000);
export const sample = { x, y: x.map((value, row) => value * (1 - value) + (row % 7) / 20) };

export function answers({ smooth, Smoother }) {
  let refusal;
  try {
    smooth([1, Infinity], [1, 2]);
  } catch (error) {
    refusal = error.code;
  }
  const options = { bandwidth: 0.1, points: 11 };
  const curve = smooth(sample.x, sample.y, options);
  const smoother = new Smoother(sample.x, sample.y);
  const prepared = smoother.smooth(options);
  smoother.dispose();
  const automatic = smooth(sample.x, sample.y, { points: 11 });
  return {
    refusal,
    x: [...curve.x],
    once: [...curve.y],
    prepared: [...prepared.y],
    automatic: [...automatic.y],
  };
}
