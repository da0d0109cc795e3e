import { quoteSome } from '@holdout/formats';
import { groupBy } from '../model/index.js';
import type { Notes } from './notes.js';
import type { Plan } from './write-definition.js';

/**
 * A push is refused if one phase would show labels that another hides. Hidden phases avoid that by
 * being revealed together, so they get one time for it. Any other overlap is the organiser's to settle.
 */
export function settleSharedLabels(phases: Plan['phases'], notes: Notes): void {
  const uses = phases.flatMap((phase) =>
    phase.tasks.flatMap(({ files: { labels } }) => (labels ? { phase, labels } : [])),
  );
  for (const same of groupBy(uses, ({ labels }) => labels)) {
    const sharing = [...new Set(same.map(({ phase }) => phase))];
    if (sharing.length < 2 || !sharing.some(({ hiddenBy }) => hiddenBy)) continue;
    const names = quoteSome(sharing.map(({ name }) => name));
    const ends = sharing.flatMap(({ hiddenBy, closes }) => (hiddenBy && closes) || []);
    if (ends.length < sharing.length) {
      const message =
        'These phases have the same reference data, and one would show what another hides, so a push is refused. ' +
        'Give each its own `gold`, or make all `blind` with the same `reveal.at`.';
      notes.add('shared-labels', names, message);
      continue;
    }
    const last = ends.reduce((one, other) => (Date.parse(one) > Date.parse(other) ? one : other));
    for (const phase of sharing) phase.revealAt = last;
    const message = `These hidden phases have the same reference data, so they must be revealed together. Their results become public by themselves at ${last}. Move \`reveal.at\` if that is too early.`;
    notes.add('shared-labels', names, message);
  }
}
