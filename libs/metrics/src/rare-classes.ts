/** With fewer examples, all of a class may well be right, and then no resample shows how unsure its score is. */
const FEWEST_OF_A_CLASS = 10;

/**
 * The largest standard error that rare classes can give a plain mean over classes, each of which
 * scores from 0 to 1. `supports` are the classes' numbers of gold examples.
 */
export function spreadOfRareClasses(supports: readonly number[]): number {
  const rare = supports.filter((support) => support > 0 && support < FEWEST_OF_A_CLASS);
  const variance = rare.reduce((total, support) => total + 0.25 / support, 0);
  return rare.length === 0 ? 0 : Math.sqrt(variance) / supports.length;
}
