import { inPublic, type User } from '@holdout/backend';
import {
  paperTable,
  quote,
  toldApart,
  unknownBaseline,
  writePaperTable,
  type Paper,
  type PaperOptions,
  type PaperSystem,
} from '@holdout/formats';
import { isLate } from '@holdout/rules';
import { Injectable } from '@nestjs/common';
import { releaseComparison, releaseScores } from '../../benchmarks/results/release.js';
import { ApiError, explaining } from '../../platform/http/api-error.js';
import { sealedUntilReveal, SideBySideService } from './side-by-side.service.js';
import type { PaperTableView, TableExportQuery, TableQuery } from './tables.schemas.js';

@Injectable()
export class TablesService {
  constructor(private readonly sideBySide: SideBySideService) {}

  async table(caller: User | undefined, slug: string, query: TableQuery): Promise<PaperTableView> {
    const paper = await this.paperOf(caller, slug, query);
    const { float: _, ...table } = await explaining('unknown-metric', () =>
      paperTable(paper, optionsOf(query)),
    );
    return table;
  }

  async write(caller: User | undefined, slug: string, query: TableExportQuery): Promise<string> {
    const paper = await this.paperOf(caller, slug, query);
    return explaining('unknown-metric', () =>
      writePaperTable(paper, optionsOf(query), query.format),
    );
  }

  private async paperOf(caller: User | undefined, slug: string, query: TableQuery): Promise<Paper> {
    const asked = [query.entry].flat().map(parseEntry);
    const ids = asked.map(({ id }) => id);
    const repeated = ids.find((id, at) => ids.indexOf(id) < at);
    if (repeated !== undefined) {
      throw new ApiError(
        422,
        'repeated-entry',
        `${quote(repeated)} is given twice. Give each entry once.`,
      );
    }
    const { view, testSet, facts, entries } = await this.sideBySide.open(ids, caller, query, {
      at: 'table',
      slug,
    });
    const given = entries.map(({ submission }, at) => asked[at].name || submission.name);
    const byTeam = toldApart(given, (at) => inPublic(entries[at].submission).team.name);
    const names = toldApart(byTeam, (at) => String(at + 1));
    const base = baselineAmong(ids, names, query.baseline);
    const systems = entries.map(({ submission, scores }, at): PaperSystem => {
      const released = { version: testSet.version, precision: facts.precision };
      const { result } = releaseScores(view, released, { result: scores.result, findings: [] });
      if (!result) throw sealedUntilReveal();
      const suite =
        base === undefined || base === at
          ? null
          : releaseComparison(view, scores, entries[base].scores, query.statistic);
      const { score, tasks } = result;
      return {
        name: names[at],
        late: isLate(submission.phase, submission),
        score,
        tasks,
        ...(suite && { tests: { suite, tasks: suite.tasks } }),
      };
    });
    return { ...facts, systems, baseline: base === undefined ? undefined : names[base] };
  }
}

const optionsOf = (query: TableQuery): PaperOptions => ({
  ...query,
  merge: query.merge === 'true',
  signatures: query.signatures === 'true',
});

/** An id has no `=`, so a name may. */
function parseEntry(text: string): { name: string; id: string } {
  const at = text.lastIndexOf('=');
  return { name: text.slice(0, Math.max(0, at)), id: text.slice(at + 1) };
}

function baselineAmong(ids: string[], names: string[], baseline?: string): number | undefined {
  if (baseline === undefined) return undefined;
  const at = ids.includes(baseline) ? ids.indexOf(baseline) : names.indexOf(baseline);
  if (at >= 0) return at;
  throw new ApiError(422, 'unknown-baseline', unknownBaseline(baseline, names));
}
