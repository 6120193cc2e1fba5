// What the suites are made of: a seeded generator, designs and noise models. The baselines hold the
// peers' errors on exactly these samples, so a change here means making them again.

function createGenerator(key) {
  let h = 2166136261;
  for (let i = 0; i < key.length; i++) h = Math.imul(h ^ key.charCodeAt(i), 16777619);
  const word = () => {
    h = (h + 0x9e3779b9) | 0;
    let t = Math.imul(h ^ (h >>> 16), 0x21f0aaad);
    t = Math.imul(t ^ (t >>> 15), 0x735a2d97);
    return t ^ (t >>> 15);
  };
  let [a, b, c, d] = [word(), word(), word(), word()];
  // sfc32, mapped into the open interval (0, 1)
  const uniform = () => {
    const t = (((a + b) | 0) + d) | 0;
    d = (d + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + t) | 0;
    return ((t >>> 0) + 0.5) / 2 ** 32;
  };
  for (let i = 0; i < 12; i++) uniform();
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  return { uniform, normal };
}

// Abramowitz and Stegun 26.2.23; the 4.5e-4 error is irrelevant to a design.
function probit(p) {
  const t = Math.sqrt(-2 * Math.log(Math.min(p, 1 - p)));
  const z =
    t - (2.515517 + t * (0.802853 + t * 0.010328)) / (1 + t * (1.432788 + t * (0.189269 + t * 0.001308)));
  return p < 0.5 ? -z : z;
}

// A design is a quantile function; a regular one is sampled at evenly spaced quantiles.
export const uniform = (a = 0, b = 1) => ({ quantile: (p) => a + (b - a) * p });
export const equispaced = (a = 0, b = 1) => ({ ...uniform(a, b), regular: true });
export const lognormal = (sdlog) => ({ quantile: (p) => Math.exp(sdlog * probit(p)) });
export const normal = () => ({ quantile: probit });
export const exponential = () => ({ quantile: (p) => -Math.log(1 - p) });
/** `days` evenly spaced x, each with the same number of rows, in order. */
export const daily = (days) => ({
  quantile: (p) => Math.min(days - 1, Math.floor(p * days)) / (days - 1),
  regular: true,
});
export const tied = (levels) => ({ quantile: (p) => Math.floor(p * levels) / (levels - 1) });
/** pieces: [from, to, share of the points] */
export const gappy = (pieces) => ({
  quantile(p) {
    for (const [a, b, share] of pieces) {
      if (p <= share) return a + ((b - a) * p) / share;
      p -= share;
    }
    return pieces.at(-1)[1];
  },
});

// A noise model maps a generator to a function (mean, x) -> y, called in order of design draw.
export const gaussian = (sd) => (r) => (m) => m + sd * r.normal();
export const heteroscedastic = (sd) => (r) => (m, x) => m + sd(x) * r.normal();
export const t3 = (scale) => (r) => (m) =>
  m + (scale * r.normal()) / Math.sqrt((r.normal() ** 2 + r.normal() ** 2 + r.normal() ** 2) / 3);
export const skewed = (sd) => (r) => (m) => m - sd * (Math.log(r.uniform()) + 1);
export const contaminated = (sd, share, wildSd) => (r) => (m) =>
  m + r.normal() * (r.uniform() < share ? wildSd : sd);
export const poisson = () => (r) => (m) => {
  let count = 0;
  for (let product = r.uniform(); product > Math.exp(-m); product *= r.uniform()) count++;
  return count;
};
/** Rows at one x share an AR(1) effect, and have independent noise besides. */
export const sharedAr1 = (sharedSd, rho, ownSd) => (r) => {
  const nextEffect = ar1(sharedSd, rho)(r);
  let [day, effect] = [NaN, 0];
  return (m, x) => {
    if (x !== day) [day, effect] = [x, nextEffect(0)];
    return m + effect + ownSd * r.normal();
  };
};
export const binary = () => (r) => (m) => (r.uniform() < m ? 1 : 0);
/** sd is the marginal standard deviation. */
export const ar1 = (sd, rho) => (r) => {
  let e = r.normal();
  return (m) => m + sd * (e = rho * e + Math.sqrt(1 - rho * rho) * r.normal());
};

export const bump = (x, at, width) => Math.exp(-0.5 * ((x - at) / width) ** 2);
export const logistic = (z) => 1 / (1 + Math.exp(-z));

/**
 * Scenarios from rows of [id, n, design, true curve, noise]. Each is judged at 100 quantiles of its
 * design, or, if its id starts with "across", evenly in x, gaps and tails included.
 */
export function build(seed, rows) {
  return rows.map(([id, n, design, f, noise]) => {
    const [low, high] = [design.quantile(0.01), design.quantile(0.99)];
    const grid = Array.from({ length: 100 }, (_, i) =>
      id.startsWith("across") ? low + ((high - low) * i) / 99 : design.quantile(0.01 + (0.98 * i) / 99),
    );
    function sample(replicate) {
      const r = createGenerator(`${seed}/${id}/${replicate}`);
      const x = Array.from({ length: n }, (_, i) =>
        design.quantile(design.regular ? i / (n - 1) : r.uniform()),
      );
      const observe = noise(r);
      return { x, y: x.map((v) => observe(f(v), v)), at: grid, truth: grid.map((v) => f(v)) };
    }
    return { id, sample };
  });
}
