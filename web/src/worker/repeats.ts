// A million strings take a tenth of a second to cross between threads, but a column of groups has only a few
// distinct ones. It crosses as those and a code for each row.

export interface Coded<Value> {
  distinct: Value[];
  codes: Uint32Array;
}

export function encode<Value>(values: ArrayLike<Value>, most = Infinity): Coded<Value> | undefined {
  const known = new Map<Value, number>();
  const codes = new Uint32Array(values.length);
  for (let row = 0; row < values.length; row++) {
    codes[row] = known.get(values[row]) ?? known.set(values[row], known.size).size - 1;
    if (known.size > most) return undefined;
  }
  return { distinct: [...known.keys()], codes };
}

export function decode<Value>({ distinct, codes }: Coded<Value>): Value[] {
  const values = new Array<Value>(codes.length);
  for (let row = 0; row < codes.length; row++) values[row] = distinct[codes[row]];
  return values;
}
