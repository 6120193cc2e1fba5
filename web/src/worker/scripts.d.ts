/** "./threads/NAME.js?script" is that module, bundled as a worker's script by scripts/threads.js. */
declare module "*?script" {
  export const url: () => URL;
  export const source: () => Promise<{ default: string }>;
}
