export function decoderFor(_bytes: Uint8Array, encoding?: string): TextDecoder {
  return new TextDecoder(encoding);
}
