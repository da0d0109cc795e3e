// A board's standings from their definition, with nothing kept and no care for speed.
import { Board, BUDGETS, Replicates, Scores, Standings } from '@holdout/backend';
import { halfWidthAgainst } from '@holdout/metrics';
import { isListed, partOf, shown, standsOn } from '@holdout/rules';
import type { DataSource } from 'typeorm';

export async function storedStandings(db: DataSource, boardId: string) {
  const rows = await db.manager.findBy(Standings, { boardId });
  return Object.fromEntries(
    rows.map(({ sort, scope, evaluationIds, ranks, bestRanks, worstRanks, halfWidths }) => [
      `${sort} ${scope}`,
      { evaluationIds, ranks, bestRanks, worstRanks, halfWidths },
    ]),
  );
}

/** For a board on which higher scores are better. */
export async function plainStandings(db: DataSource, boardId: string) {
  const [{ kind, testSet, testSetId }] = await db.manager.find(Board, {
    where: { id: boardId },
    relations: { testSet: { phase: true } },
  });
  const part = partOf(kind);
  const where = { part, evaluation: { testSetId } };
  const replicates = await db.manager.findBy(Replicates, where);
  const scores = await db.manager.find(Scores, {
    where,
    relations: { evaluation: { submission: true } },
    order: { evaluation: { submission: { receivedAt: 'ASC', id: 'ASC' } } },
  });
  const standing = scores.filter(
    ({ evaluation: { submission } }) =>
      isListed(submission) && standsOn(kind, testSet.phase, submission),
  );

  function inOrder(task: string | null, statistic: string) {
    const ofTask = replicates.filter((row) => row.task === (task ?? ''));
    const entries = standing
      .flatMap(({ evaluationId, evaluation, spreads }) =>
        spreads
          .filter((spread) => spread.task === task)
          .map((spread) => ({
            ...{ ...evaluation.submission, ...spread, evaluationId },
            value: Number(shown(testSet.phase, testSet, part, spread[statistic]).toPrecision(12)),
            seedVariance: spread.seedVariance[statistic],
            replicates: ofTask.find((row) => row.evaluationId === evaluationId)!.deviations,
          })),
      )
      .sort((a, b) => b.value - a.value);
    const leaders = entries.slice(0, 32);
    const reference = leaders[0]?.replicates.map(
      (_, at) => leaders.reduce((total, one) => total + one.replicates[at], 0) / leaders.length,
    );
    return entries.map((entry) => ({ ...entry, width: halfWidthAgainst(entry, reference) }));
  }

  const standings = {};
  for (const [sort, task, statistic] of [
    ['median', null, 'median'],
    ['mean', null, 'mean'],
    ...testSet.tasks.map(({ name }) => [`task:${name}`, name, 'median']),
  ]) {
    for (const [scope, rows] of Object.entries(scopesOf(kind, inOrder(task, statistic!)))) {
      if (rows.length > 0) standings[`${sort} ${scope}`] = ranked(rows, scope);
    }
  }
  return standings;
}

function scopesOf(kind: string, all: any[]): Record<string, any[]> {
  const eligible = all.filter((entry) => kind !== 'revealed' || entry.revealedAsFinal);
  const areRivals = (a, b) =>
    !a.isBaseline &&
    !b.isBaseline &&
    a.teamId === b.teamId &&
    (kind !== 'open' || a.ranksApart === b.ranksApart);
  const best = eligible.filter((a, at) => !eligible.slice(0, at).some((b) => areRivals(a, b)));
  const frontiers = BUDGETS.map((budget) => {
    const cost = (entry) => entry.declared[budget];
    const priced = all.filter((entry) => cost(entry) !== undefined);
    const beats = (a, b) =>
      a.value >= b.value && cost(a) <= cost(b) && (a.value > b.value || cost(a) < cost(b));
    return [budget, priced.filter((entry) => !priced.some((other) => beats(other, entry)))];
  });
  return { all, best, ...Object.fromEntries(frontiers) };
}

function ranked(rows: any[], scope: string) {
  const count = (test) => rows.filter(test).length;
  const isAbove = (a, b) => a.value - a.width > b.value + b.width;
  const rangeEnds = (end) => rows.map((own) => (own.blocks > 1 && own.runs > 1 ? end(own) : null));
  return {
    evaluationIds: rows.map(({ evaluationId }) => evaluationId),
    ranks: rows.map((own) => 1 + count((other) => other.value > own.value)),
    bestRanks: rangeEnds((own) => 1 + count((other) => isAbove(other, own))),
    worstRanks: rangeEnds((own) => rows.length - count((other) => isAbove(own, other))),
    halfWidths: scope === 'all' ? rows.map(({ width }) => width) : [],
  };
}
