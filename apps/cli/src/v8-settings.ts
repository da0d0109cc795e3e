import { setFlagsFromString } from 'node:v8';

/**
 * On a machine with much memory, V8 lets the heap grow to four times what is in use before it
 * collects again. A server or a long audit would then hold hundreds of megabytes of garbage.
 */
export function limitHeapGrowth(): void {
  setFlagsFromString('--heap-growing-percent=30');
}

/**
 * In a run of about a second, V8's optimiser takes much of the processor time. With less inlining
 * and no peeling of loops it has less code to compile, and the result is ready sooner.
 */
export function optimiseQuickly(): void {
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
  setFlagsFromString('--no-turbo-loop-peeling');
}
