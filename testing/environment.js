import { runInContext } from 'node:vm';
import { TestEnvironment } from 'jest-environment-node';

const BUILT_INS = `Array, Float32Array, Float64Array, Int16Array, Int32Array, JSON, Map, Math, Number,
  Object, Set, String, Uint8Array, Uint16Array, Uint32Array`;

/**
 * In Jest's sandbox each use of a global calls out of JavaScript, which makes a loop over `Math.imul`
 * tens of times slower. As constants of the same names and values, they cost nothing.
 */
export default class extends TestEnvironment {
  constructor(...args) {
    super(...args);
    runInContext(`const { ${BUILT_INS} } = globalThis;`, this.context);
  }
}
