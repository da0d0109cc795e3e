import type { GoldLayout, SliceColumn, TaskRules, WrittenTask } from '../../model/index.js';

/**
 * A task as a definition would write it, and what only a preset knows of its data set. An optional
 * task is part of a benchmark only if the definition has an entry for it.
 */
export interface PresetTask extends WrittenTask {
  aliases: string[];
  knownSizes?: TaskRules['knownSizes'];
  layout?: GoldLayout;
  /** Slices to use where the gold has their columns, unless the definition lists its own. */
  usualSlices?: Pick<SliceColumn, 'column' | 'separator' | 'any'>[];
  /** How the paths of the data set's own gold files end, best first, for `holdout benchmark init`. */
  goldNames?: string[];
}

export interface Preset {
  title: string;
  tasks: readonly PresetTask[];
}
