export { type ErrorCode, KernregError } from "../errors.js";
export { coreset, type Coreset, type CoresetOptions, mergeCoresets } from "../multivariate/coreset.js";
