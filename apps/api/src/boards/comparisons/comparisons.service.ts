import { inPublic, type User } from '@holdout/backend';
import { gapsOf, unitsFlag } from '@holdout/benchmark';
import { writeComparison } from '@holdout/formats';
import { isLate } from '@holdout/rules';
import { Injectable } from '@nestjs/common';
import { trainedAfterInputs } from '../../benchmarks/phases/inputs-published.js';
import { releaseComparison } from '../../benchmarks/results/release.js';
import type {
  ComparisonExportQuery,
  ComparisonQuery,
  ComparisonView,
} from './comparisons.schemas.js';
import { sealedUntilReveal, SideBySideService, type SideBySide } from './side-by-side.service.js';

@Injectable()
export class ComparisonsService {
  constructor(private readonly sideBySide: SideBySideService) {}

  async compare(query: ComparisonQuery, caller: User | undefined): Promise<ComparisonView> {
    return comparisonOf(await this.open(query, caller), query);
  }

  async write(query: ComparisonExportQuery, caller: User | undefined): Promise<string> {
    const pair = await this.open(query, caller);
    return writeComparison(comparisonOf(pair, query), pair.facts, query.format);
  }

  private open(query: ComparisonQuery, caller: User | undefined): Promise<SideBySide> {
    return this.sideBySide.open([query.a, query.b], caller, query, { at: 'comparison' });
  }
}

function comparisonOf(
  { view, testSet, facts, entries }: SideBySide,
  { statistic }: ComparisonQuery,
): ComparisonView {
  const comparison = releaseComparison(view, entries[0].scores, entries[1].scores, statistic);
  if (!comparison) throw sealedUntilReveal();
  const [a, b] = entries.map(({ submission }) => ({
    id: submission.id,
    name: submission.name,
    team: inPublic(submission).team.name,
    late: isLate(submission.phase, submission),
    trainedAfterInputs: trainedAfterInputs(submission),
  }));
  return {
    a,
    b,
    statistic,
    version: testSet.version,
    basis: view.basis,
    ...unitsFlag(testSet.tasks.filter(({ name }) => Object.hasOwn(comparison.tasks, name))),
    precision: facts.precision,
    ...comparison,
    ...gapsOf(comparison),
  };
}
