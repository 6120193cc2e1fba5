// Numbers held as the unevaluated sum of two doubles: about 32 digits (Dekker 1971).

const SPLITTER = 2 ** 27 + 1;

export const wide = (high) => ({ high, low: 0 });
export const narrow = (a) => a.high + a.low;

function normalised(large, small) {
  const high = large + small;
  return { high, low: small - (high - large) };
}

function upperHalf(value) {
  const scaled = SPLITTER * value;
  return scaled - (scaled - value);
}

export function add(a, b) {
  const sum = a.high + b.high;
  const shareOfB = sum - a.high;
  const error = a.high - (sum - shareOfB) + (b.high - shareOfB);
  return normalised(sum, error + a.low + b.low);
}

export function subtract(a, b) {
  return add(a, { high: -b.high, low: -b.low });
}

export function multiply(a, b) {
  const product = a.high * b.high;
  const aUpper = upperHalf(a.high);
  const bUpper = upperHalf(b.high);
  const aLower = a.high - aUpper;
  const bLower = b.high - bUpper;
  const error = aUpper * bUpper - product + aUpper * bLower + aLower * bUpper + aLower * bLower;
  return normalised(product, error + a.high * b.low + a.low * b.high);
}

export function divide(a, b) {
  const first = a.high / b.high;
  const remainder = subtract(a, multiply(b, wide(first)));
  return normalised(first, remainder.high / b.high);
}
