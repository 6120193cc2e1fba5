// Generated from cpp/ by `npm run build:engine`. Do not edit.
export function extrasWasm(): Uint8Array<ArrayBuffer>;
