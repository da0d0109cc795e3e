import type { components } from './generated/api.js';

/** The server refused or failed, and said why. */
export class ApiProblem extends Error {
  constructor(readonly document: components['schemas']['ProblemDocument']) {
    super(document.detail);
  }
}
