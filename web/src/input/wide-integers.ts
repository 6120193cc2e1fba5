// Integers wider than 32 bits, read by their little-endian words: making a million bigints takes ten times as long
// as their curve.
const WORD = 2 ** 32;

/** The signed integer of `width` words, from the word `first` on. */
export function readWideInteger(words: ArrayLike<number>, first: number, width: number): number {
  let value = words[first + width - 1] | 0;
  for (let k = first + width - 2; k >= first; k--) value = WORD * value + (words[k] >>> 0);
  return value;
}

/**
 * Reads 64-bit integers into `values`, divided by a whole number. The high word is divided apart, since a double cannot hold
 * today's nanoseconds, and their rounding would show in whole milliseconds.
 */
export function readInt64(source: ArrayBufferView, values: Float64Array, divisor = 1): Float64Array {
  const words = new Int32Array(source.buffer, source.byteOffset, 2 * values.length);
  const [whole, remainder] = [Math.floor(WORD / divisor), WORD % divisor];
  for (let row = 0; row < values.length; row++) {
    const high = words[2 * row + 1];
    values[row] = whole * high + (remainder * high + (words[2 * row] >>> 0)) / divisor;
  }
  return values;
}
