import type { Tally } from '../metric.js';
import type { Workspace } from './workspace.js';

// A shortcut belongs to a function and not to its tally, so a copy with another `value` has none.
const SHORTCUT = Symbol('shortcut');

type Weighed = ((weights: ArrayLike<number>) => number | null) & { [SHORTCUT]?: Shortcut };

/** Fills `values` with a tally's value in each resample of the workspace, or NaN where it has none. */
export type Shortcut = (space: Workspace, values: Float64Array) => void;

/** Gives a tally's `value` or `approximate` a quicker way to the very same numbers. */
export function withShortcut<Plain extends Weighed>(plain: Plain, shortcut: Shortcut): Plain {
  plain[SHORTCUT] = shortcut;
  return plain;
}

/** The shortcut of the function that resampling calls, if it has one. */
// eslint-disable-next-line @typescript-eslint/unbound-method -- It is looked up, and not called.
export const shortcutOf = ({ approximate, value }: Tally): Shortcut | undefined =>
  ((approximate ?? value) as Weighed)[SHORTCUT];

/** The `value` of a tally of sums that is made when it is needed, with its shortcut. */
export const forwardTo = (summed: () => Tally): Weighed =>
  withShortcut(
    (weights: ArrayLike<number>) => summed().value(weights),
    (space, values) => {
      const shortcut = shortcutOf(summed());
      if (!shortcut) throw new Error('Only a tally with a shortcut can be forwarded to.');
      shortcut(space, values);
    },
  );
