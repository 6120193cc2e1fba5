import { kernels, smooth, Smoother, toRows } from "kernreg";
import { describe, expect, test } from "vitest";
import { expectClose, expectRefusal } from "../support/expectations.js";
import { column, evenGrid, mean } from "../support/numbers.js";
import { referenceCurve, secondOrderKernels } from "../support/reference.js";
import { makeRows } from "../support/shapes.js";

const { x, y } = makeRows("random", 200);

describe("a curve", () => {
  test("is a Gaussian local line on 401 even points, given only a bandwidth", () => {
    const curve = smooth(x, y, { bandwidth: 0.05 });
    expect(curve).toMatchObject({
      estimator: "local-polynomial",
      kernel: "gaussian",
      degree: 1,
      bandwidth: 0.05,
      n: 200,
      dropped: 0,
      temporal: false,
      warnings: [],
    });
    expect([curve.x[0], curve.x[400]]).toEqual([Math.min(...x), Math.max(...x)]);
    expectClose(curve.x, evenGrid(curve.x[0], curve.x[400], 401), 1e-15);
    expectClose(curve.y, referenceCurve({ x, y }, curve.x, { bandwidth: 0.05 }));
  });

  test.each([
    [{ span: 0.3 }, { kernel: "tricube", degree: 1 }],
    [{ neighbors: 30 }, { kernel: "tricube", degree: 1 }],
    [{ kernel: "cosine" }, { estimator: "local-polynomial" }],
    [{ degree: 2 }, { estimator: "local-polynomial", kernel: "gaussian" }],
    [{ bandwidth: 0.1, derivative: 1 }, { degree: 2 }],
    [{ bandwidth: 0.1, derivative: 2 }, { degree: 3 }],
    [{ bandwidth: 0.1, derivative: 3 }, { degree: 3 }],
    [{ bandwidth: 0.1, estimator: "nadaraya-watson" }, { degree: 0 }],
  ])("from %j has the defaults %j", (options, defaults) => {
    expect(smooth(x, y, options)).toMatchObject(defaults);
  });

  test("treats an option that is undefined as not given", () => {
    const unset = { kernel: undefined, span: undefined, at: undefined, weights: undefined };
    expect(smooth(x, y, { bandwidth: 0.1, ...unset })).toEqual(smooth(x, y, { bandwidth: 0.1 }));
  });

  test("has its bandwidth multiplied by `adjust`", () => {
    expect(smooth(x, y, { bandwidth: 0.125, adjust: 0.5 })).toEqual(smooth(x, y, { bandwidth: 0.0625 }));
  });

  test("is a plain object that survives postMessage", () => {
    const curve = smooth(x, y, { bandwidth: 0.05 });
    expect(structuredClone(curve)).toStrictEqual(curve);
    expect(curve.y).toBeInstanceOf(Float64Array);
  });

  test("belongs to the caller: later calls leave it alone, and its buffers can be transferred", () => {
    const curve = smooth(x, y, { bandwidth: 0.05, at: x });
    const copy = structuredClone(curve);
    const large = makeRows("random", 1_000_000);
    smooth(large.x, large.y, { bandwidth: 0.05, at: "data", kernel: "uniform" });
    expect(structuredClone(curve, { transfer: [curve.x.buffer, curve.y.buffer] })).toEqual(copy);
    expect(smooth(x, y, { bandwidth: 0.05, at: x })).toEqual(copy);
  });

  test("becomes rows in order of x", () => {
    const curve = smooth(x, y, { bandwidth: 0.05, at: [0.7, 0.2, 0.5] });
    expect(toRows(curve)).toEqual([1, 2, 0].map((index) => ({ x: curve.x[index], y: curve.y[index] })));
  });
});

describe("a Smoother", () => {
  const options = { bandwidth: 0.05 };

  test("keeps its own copy of the rows", () => {
    const [xs, ys] = [x.slice(), y.slice()];
    const smoother = new Smoother(xs, ys);
    xs.fill(0);
    ys.fill(0);
    expectClose(smoother.smooth(options).y, smooth(x, y, options).y);
    smoother.dispose();
  });

  test("answers alike whatever it was asked, or refused, before", () => {
    const smoother = new Smoother(x, y);
    const first = smoother.smooth(options);
    smoother.smooth({ kernel: "triweight", degree: 3, bandwidth: 0.3, at: "data" });
    smoother.smooth();
    first.x.fill(0);
    expectRefusal(() => smoother.smooth({ bandwidth: -1 }), "invalid-option");
    expectClose(smoother.smooth(options).y, first.y, 1e-12);
    smoother.dispose();
  });

  test.each(["dispose", Symbol.dispose])("is released by %s, which is safe to repeat", (release) => {
    const [smoother, other] = [new Smoother(x, y), new Smoother(x, y)];
    smoother[release]();
    smoother[release]();
    expectRefusal(() => smoother.smooth(options), "disposed");
    expectClose(other.smooth(options).y, smooth(x, y, options).y);
    other.dispose();
  });
});

describe("kernels", () => {
  const higherOrder = ["gaussian4", "gaussian6", "epanechnikov4", "epanechnikov6"];

  /** The midpoint rule over the support, cut at ten for a Gaussian. */
  function integrate(name, integrand) {
    const reach = name.startsWith("gaussian") ? 10 : 1;
    const steps = 4000;
    const nodes = column(steps, (index) => reach * ((2 * index + 1) / steps - 1));
    return 2 * reach * mean(nodes.map((u) => integrand(u, kernels[name].evaluate(u))));
  }

  test.each([...secondOrderKernels, ...higherOrder])("%s has unit mass and the moments it states", (name) => {
    expect(integrate(name, (_, height) => height)).toBeCloseTo(1, 5);
    expect(integrate(name, (u, height) => u * u * height)).toBeCloseTo(kernels[name].mu2, 5);
    expect(integrate(name, (_, height) => height * height)).toBeCloseTo(kernels[name].roughness, 5);
  });

  test.each(secondOrderKernels)("%s states its efficiency beside Epanechnikov's", (name) => {
    const cost = ({ roughness, mu2 }) => roughness * Math.sqrt(mu2);
    expect(kernels[name].efficiency).toBeCloseTo(cost(kernels.epanechnikov) / cost(kernels[name]), 9);
  });

  test.each(secondOrderKernels.slice(1))("%s vanishes from |u| = 1 on", (name) => {
    expectClose([-1.5, -1, 1, 1.5].map(kernels[name].evaluate), [0, 0, 0, 0], 0);
  });

  test("quartic is another name for biweight", () => {
    const curveFor = (kernel) => smooth(x, y, { kernel, bandwidth: 0.1 }).y;
    expect(curveFor("quartic")).toEqual(curveFor("biweight"));
  });
});
