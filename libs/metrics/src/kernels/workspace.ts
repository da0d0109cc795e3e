/** Runs kernels.as, and manages its memory: first the tiles of recent plans, then room for one job. */
// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- No import can bring in a pattern of modules.
/// <reference path="./assembly.d.ts" />
import bytes from './kernels.as';

/** The resamples in a tile. */
export const LANES = 8;

/** Enough for the plans of 33 large tasks: GLUE's on three bases. Others are drawn again when needed. */
const TILE_BYTES = 32.5 * 2 ** 20;
/** A process that uses each plan once, as the command does, keeps to this much. */
const TILE_BYTES_AT_FIRST_USE = 3 * 2 ** 20;
/** The memory never shrinks, so it is given up after a job that needed more than this. */
const MOST_KEPT_BYTES = TILE_BYTES + 8 * 2 ** 20;
const PAGE_BYTES = 2 ** 16;
/** The garbage collector counts the whole memory anew each time that it grows, so it grows in strides. */
const SPARE_PAGES = 64;

/** Resamples of `blocks` blocks, which follow from this state of the random numbers. */
export interface Draws {
  resamples: number;
  blocks: number;
  state: Int32Array;
}

type Kernel = 'drawTile' | 'weighColumns' | 'takePair' | 'rankGroups' | 'sumProducts';
type Kernels = Record<Kernel, (...addressesAndSizes: number[]) => void> & {
  memory: { buffer: ArrayBuffer; grow(pages: number): void };
};

interface ArrayType {
  BYTES_PER_ELEMENT: number;
  new (
    buffer: ArrayBuffer,
    address: number,
    length: number,
  ): Int16Array | Int32Array | Float64Array;
}

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Kernels };
};

export class Workspace {
  readonly #drawn = new Map<Draws, number>();
  readonly #usedBefore = new WeakSet<Draws>();
  #buffer: ArrayBuffer;
  #endOfTiles = 0;
  #endOfJob = 0;
  /** How many blocks the job's resamples have, and the address of each of their tiles. */
  blocks = 0;
  tiles: number[] = [];

  constructor(readonly kernels: Kernels) {
    this.#buffer = kernels.memory.buffer;
  }

  /** Forgets the last job, and draws the resamples unless they are still there. */
  startJob(draws: Draws): void {
    const known = this.#drawn.get(draws);
    const start = known ?? this.#placeTiles(draws);
    this.#endOfJob = 16 * Math.ceil(this.#endOfTiles / 16);
    this.blocks = draws.blocks;
    this.tiles = [];
    for (let at = 0; at < draws.resamples; at += LANES) this.tiles.push(start + at * draws.blocks);
    if (known !== undefined) return;
    const state = this.put(Int32Array, draws.state);
    for (const tile of this.tiles) this.kernels.drawTile(tile, draws.blocks, state);
    this.#drawn.set(draws, start);
  }

  /** The address of some room, which may hold anything. This voids earlier views of the memory. */
  allocate(size: number): number {
    const address = this.#endOfJob;
    this.#endOfJob += 16 * Math.ceil(size / 16);
    const missing = this.#endOfJob - this.#buffer.byteLength;
    if (missing > 0) {
      this.kernels.memory.grow(Math.ceil(missing / PAGE_BYTES) + SPARE_PAGES);
      this.#buffer = this.kernels.memory.buffer;
    }
    return address;
  }

  /** Allocates a copy of the values as this type of number. A 0 follows it. */
  put(Type: ArrayType, values: ArrayLike<number>): number {
    const address = this.allocate((values.length + 1) * Type.BYTES_PER_ELEMENT);
    const copy = new Type(this.#buffer, address, values.length + 1);
    copy.set(values);
    copy[values.length] = 0;
    return address;
  }

  /** A view, until the next allocation. */
  doubles(address: number, length: number): Float64Array {
    return new Float64Array(this.#buffer, address, length);
  }

  #placeTiles(draws: Draws): number {
    const size = draws.resamples * draws.blocks;
    const room = this.#usedBefore.has(draws) ? TILE_BYTES : TILE_BYTES_AT_FIRST_USE;
    this.#usedBefore.add(draws);
    if (this.#endOfTiles + size > room) {
      this.#drawn.clear();
      this.#endOfTiles = 0;
    }
    this.#endOfTiles += size;
    return this.#endOfTiles - size;
  }
}

let idle: Workspace | undefined;
let canRun = true;

/** Does a job on these resamples. It returns nothing where WebAssembly cannot run. */
export function inWorkspace<Result>(
  draws: Draws,
  job: (space: Workspace) => Result,
): Result | undefined {
  const space = idle ?? createWorkspace();
  if (!space) return undefined;
  // A job calls a metric's code. Should that start another job, it gets a memory of its own.
  idle = undefined;
  space.startJob(draws);
  const result = job(space);
  if (space.kernels.memory.buffer.byteLength <= MOST_KEPT_BYTES) idle = space;
  return result;
}

function createWorkspace(): Workspace | undefined {
  if (!canRun) return undefined;
  try {
    return new Workspace(new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports);
  } catch {
    // Node reserves 10 GB of addresses for a memory, which `ulimit -v` may forbid. With `--jitless`
    // there is no WebAssembly, and an old processor has no vectors.
    canRun = false;
    return undefined;
  }
}
