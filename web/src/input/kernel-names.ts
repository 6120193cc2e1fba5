export const SECOND_ORDER_KERNELS = [
  "gaussian",
  "epanechnikov",
  "biweight",
  "quartic",
  "triweight",
  "tricube",
  "triangular",
  "uniform",
  "cosine",
] as const;

export const KERNEL_NAMES = [
  ...SECOND_ORDER_KERNELS,
  "gaussian4",
  "gaussian6",
  "epanechnikov4",
  "epanechnikov6",
] as const;

export type KernelName = (typeof KERNEL_NAMES)[number];
