// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- No import can bring in a pattern of modules.
/// <reference path="../../../metrics/src/kernels/assembly.d.ts" />
import bytes from './kernels.as';

const PAGE_BYTES = 2 ** 16;

export interface Kernels {
  sign(...addressesAndSizes: number[]): void;
  screen(...addressesAndSizes: number[]): number;
  memory: { buffer: ArrayBuffer; grow(pages: number): void };
}

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Kernels };
};

let compiled: object | undefined;
let canRun = true;

/** Starts kernels.as with a memory of its own. It returns nothing where WebAssembly cannot run. */
export function startKernels(memoryBytes: number): Kernels | undefined {
  if (!canRun) return undefined;
  try {
    const kernels = new WebAssembly.Instance((compiled ??= new WebAssembly.Module(bytes))).exports;
    const missing = memoryBytes - kernels.memory.buffer.byteLength;
    if (missing > 0) kernels.memory.grow(Math.ceil(missing / PAGE_BYTES));
    return kernels;
  } catch {
    // Under `ulimit -v` or `--jitless`, or on a processor without vectors.
    canRun = false;
    return undefined;
  }
}
