import { Grams, mix } from './grams.js';
import { type Kernels, startKernels } from './kernels.js';

// `imul` is looked up once, since globals are slow in a sandbox such as Jest's.
const { imul } = Math;

export const BANDS = 32;
/** Two bits of each of the 128 MinHashes: four words of first bits, and four of second bits. */
export const SKETCH_WORDS = 8;
const SIGNATURE_WORDS = BANDS + SKETCH_WORDS;

/** The signer's memory holds a signature, a text of so many characters, and its grams. */
const USUAL_CHARACTERS = 10_000;
const TEXT_ADDRESS = 4 * SIGNATURE_WORDS;

interface Signer {
  kernels: Kernels;
  characters: number;
  bytes: Buffer;
  signature: Int32Array;
}

let signer: Signer | undefined;

function startSigner(characters: number): Signer | undefined {
  const kernels = startKernels(TEXT_ADDRESS + 2 * characters + 4 * (characters + 4));
  if (!kernels) return undefined;
  const { buffer } = kernels.memory;
  return { kernels, characters, bytes: Buffer.from(buffer), signature: new Int32Array(buffer) };
}

/** A key for each band of 4 MinHashes, and then the sketch. */
export function sign(key: string): number[] {
  // Padding gives the shortest texts a gram, so that they do not all share their buckets.
  const text = key.padEnd(5);
  if (text.length > (signer?.characters ?? 0)) {
    signer = startSigner(Math.max(USUAL_CHARACTERS, 2 * text.length));
  }
  if (!signer) return signWithoutKernels(text);
  signer.bytes.write(text, TEXT_ADDRESS, 'utf16le');
  signer.kernels.sign(TEXT_ADDRESS, text.length, TEXT_ADDRESS + 2 * signer.characters, 0);
  const signature = new Array<number>(SIGNATURE_WORDS);
  for (let word = 0; word < SIGNATURE_WORDS; word++) signature[word] = signer.signature[word];
  return signature;
}

const grams = new Grams();

function signWithoutKernels(text: string): number[] {
  const { hashes, count } = grams.read(text);
  const signature = new Array<number>(SIGNATURE_WORDS).fill(0);
  for (let band = 0; band < BANDS; band++) {
    let key = band;
    for (let row = 0; row < 4; row++) {
      const times = mix(4 * band + row + 1) | 1;
      let least = 0x7fffffff;
      for (let at = 0; at < count; at++) {
        const value = imul(hashes[at], times) >>> 1;
        if (value < least) least = value;
      }
      key = mix(key ^ least);
      // The bits lie in the order in which the kernel's lanes give them.
      const word = BANDS + (band >> 3);
      const bit = 4 * (band & 4) + 4 * row + (band & 3);
      signature[word] |= (mix(least) & 1) << bit;
      signature[word + SKETCH_WORDS / 2] |= ((mix(least) >> 1) & 1) << bit;
    }
    signature[band] = key;
  }
  return signature;
}
