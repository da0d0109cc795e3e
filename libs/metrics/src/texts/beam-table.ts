import type { Tokens } from './vocabulary.js';

const BEAM = 25;
/** The cost of a cell outside the beam. Sums of it still fit 32 bits. */
const FAR = 2 ** 29;

/** Which words the cheapest path leaves unmatched, and how it pairs the two texts. */
export interface Alignment {
  wrongPredicted: Uint8Array;
  wrongReference: Uint8Array;
  /** For each word of the reference, the last predicted word that is used up with it, or -1. */
  reached: Int32Array;
}

/**
 * TER's edit distance to one reference, for predictions of one length. A row is a predicted word,
 * and has only the cells near the diagonal, so the true distance can be less.
 */
export class BeamTable {
  /** Row i has the columns from `from[i]` up to `to[i]`. Its column j is the cell `offset[i] + j`. */
  private readonly from: Int32Array;
  private readonly to: Int32Array;
  private readonly offset: Int32Array;
  private readonly cells: Int32Array;
  private trial: Int32Array | undefined;

  constructor(
    private readonly reference: Tokens,
    private readonly rows: number,
  ) {
    const columns = reference.length + 1;
    const ratio = rows > 0 ? reference.length / rows : 1;
    const width = ratio / 2 > BEAM ? Math.ceil(ratio / 2 + BEAM) : BEAM;
    [this.from, this.to, this.offset] = [0, 1, 2].map(() => new Int32Array(rows + 1));
    let size = 0;
    for (let row = 0; row <= rows; row++) {
      const diagonal = Math.floor(row * ratio);
      this.from[row] = Math.max(0, diagonal - width);
      this.to[row] = row === 0 || row === rows ? columns : Math.min(columns, diagonal + width);
      this.offset[row] = size - this.from[row];
      size += this.to[row] - this.from[row];
    }
    this.cells = new Int32Array(size);
    for (let column = 0; column < columns; column++) this.cells[column] = column;
  }

  /** The distance of a prediction, which `align` and `distanceIf` then refer to. */
  load(prediction: Tokens): number {
    return this.fill(this.cells, prediction, 0);
  }

  /** The distance of a prediction that has the loaded one's first `same` words. */
  distanceIf(prediction: Tokens, same: number): number {
    const { from, to, offset, cells } = this;
    const start = offset[same] + from[same];
    this.trial ??= new Int32Array(cells.length);
    this.trial.set(cells.subarray(start, offset[same] + to[same]), start);
    return this.fill(this.trial, prediction, same);
  }

  /** Walks back from the end. A tie goes to the diagonal, and then to skipping a predicted word. */
  align(prediction: Tokens): Alignment {
    const { reference, from, to, offset, cells } = this;
    const cost = (row: number, column: number): number =>
      row >= 0 && column >= from[row] && column < to[row] ? cells[offset[row] + column] : FAR;
    const wrongPredicted = new Uint8Array(prediction.length).fill(1);
    const wrongReference = new Uint8Array(reference.length).fill(1);
    const reached = new Int32Array(reference.length);
    for (let row = this.rows, column = reference.length; column > 0;) {
      const here = cost(row, column);
      const wrong = Number(prediction[row - 1] !== reference[column - 1]);
      if (here === cost(row - 1, column - 1) + wrong) {
        wrongPredicted[--row] = wrongReference[--column] = wrong;
        reached[column] = row;
      } else if (here === cost(row - 1, column) + 1) {
        row--;
      } else {
        reached[--column] = row - 1;
      }
    }
    return { wrongPredicted, wrongReference, reached };
  }

  private fill(cells: Int32Array, prediction: Tokens, after: number): number {
    const { reference, rows, from, to, offset } = this;
    for (let row = after + 1; row <= rows; row++) {
      const word = prediction[row - 1];
      const above = offset[row - 1];
      const endAbove = to[row - 1];
      const first = from[row];
      let diagonal = first > from[row - 1] && first <= endAbove ? cells[above + first - 1] : FAR;
      let left = FAR;
      for (let column = first, end = to[row], own = offset[row]; column < end; column++) {
        const up = column < endAbove ? cells[above + column] : FAR;
        const change = column > 0 && word === reference[column - 1] ? 0 : 1;
        cells[own + column] = left = Math.min(diagonal + change, up + 1, left + 1);
        diagonal = up;
      }
    }
    return cells[offset[rows] + reference.length];
  }
}
