import { parseNumber } from '@holdout/formats';
import type { TaskDefinition } from '../../definition/definition.js';
import { labelMatcher } from '../labels.js';
import type { GoldColumns } from './gold-columns.js';
import { goldMatcher } from './gold-numbering.js';

/** Spells the labels of every split alike. */
export interface RowLabels {
  kind: 'class' | 'number';
  /** Tells a label from a column's name. */
  recogniser(task: TaskDefinition): (cell: string) => boolean;
  /** For one file. Null is a row that is not scored, and undefined one with no valid label. */
  speller(task: TaskDefinition, columns: GoldColumns): (cell: string) => string | null | undefined;
}

export const classLabels: RowLabels = {
  kind: 'class',

  recogniser({ labels = [], labelAliases, gold }) {
    const matchers = [labelMatcher(labels, labelAliases), labelMatcher(gold.ignoreLabels)];
    return (cell) => matchers.some((match) => !Number.isNaN(match(cell)));
  },

  speller({ labels = [], labelAliases = [], gold }, columns) {
    const ignored = labelMatcher(gold.ignoreLabels);
    const match = goldMatcher(columns, labels, labelAliases, gold.layout);
    return (cell) => (Number.isNaN(ignored(cell)) ? labels[match(cell)] : null);
  },
};

export const numberLabels: RowLabels = {
  kind: 'number',

  recogniser: () => (cell) => !Number.isNaN(parseNumber(cell, true)),

  speller({ range: [lowest, highest] = [-Infinity, Infinity] }) {
    return (cell) => {
      const value = parseNumber(cell, true);
      return value >= lowest && value <= highest ? String(value) : undefined;
    };
  },
};
