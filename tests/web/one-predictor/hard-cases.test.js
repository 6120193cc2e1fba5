import * as kernreg from "kernreg";
import { expect, test } from "vitest";
import { expectClose, expectRefusal } from "../support/expectations.js";
import { readFixture } from "../support/fixtures.js";

/** JSON has no infinities, so the file spells them. Frozen, so that changing the input throws. */
const decode = (values) =>
  Object.freeze(values.map((value) => (typeof value === "string" ? Number(value) : value)));

for (const { id, kind, call, x, y, options, expect: wanted } of readFixture("one-predictor/hard-cases")) {
  test(`${id}: ${kind}`, () => {
    const fit = () => kernreg[call](decode(x), decode(y), options);
    if (wanted.error) {
      expectRefusal(fit, "invalid-data");
    } else if (wanted.within) {
      const curve = fit();
      expect(curve.y).toHaveLength(401);
      expect(Math.min(...curve.y)).toBeGreaterThanOrEqual(wanted.within[0]);
      expect(Math.max(...curve.y)).toBeLessThanOrEqual(wanted.within[1]);
    } else {
      expectClose(fit().y, wanted.y, wanted.tolerance);
    }
  });
}
