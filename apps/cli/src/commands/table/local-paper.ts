import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import {
  compareParts,
  groupBy,
  isYetToCome,
  markUnreliableParts,
  type Statistic,
} from '@holdout/benchmark';
import { InputError, quote, quoteSome, unknownBaseline, type Paper } from '@holdout/formats';
import { localSystems, type SystemOptions } from '../../local/systems.js';
import { CliError, progress } from '../../terminal/output.js';

export interface LocalOptions extends SystemOptions {
  partial?: boolean;
  baseline?: string;
  statistic: Statistic;
}

/** Scores each `NAME=PATH` on this machine. Paths of one name are the runs of one system. */
export async function localPaper(
  benchmark: string,
  args: string[],
  options: LocalOptions,
): Promise<Paper> {
  const { baseline, statistic, partial } = options;
  const groups = groupBy(args.map(parseSystem), ({ name }) => name);
  const clash = groups.find((group) => group.length > 1 && group.some(({ isNamed }) => !isNamed));
  if (clash) {
    const message = `Several paths would be called ${quote(clash[0].name)}. Write NAME=PATH for each.`;
    throw new CliError('ambiguous-system', message);
  }
  const names = groups.map(([{ name }]) => name);
  if (baseline !== undefined && !names.includes(baseline)) {
    throw new CliError('unknown-baseline', unknownBaseline(baseline, names));
  }

  const { testSet, score, scoreSoFar } = await localSystems(benchmark, options);
  const scored = [];
  for (const [at, group] of groups.entries()) {
    const [name, paths] = [names[at], group.map(({ path }) => path)];
    const system = await (partial
      ? scoreSoFar(name, paths)
      : score(name, paths).catch(suggestPartial));
    // A file whose name is mistyped would pass for a run that is yet to come.
    if (partial && system.ignored.length > 0)
      progress(`${name}: Ignored ${quoteSome(system.ignored)}.`);
    scored.push({ name, ...system });
  }
  const base = scored.find(({ name }) => name === baseline);
  const systems = scored.map(({ name, result, resampled }) => ({
    name,
    ...result,
    ...(base &&
      name !== baseline && {
        tests: markUnreliableParts(compareParts(resampled, base.resampled, statistic), [
          result,
          base.result,
        ]),
      }),
  }));
  return { ...testSet, systems, baseline };
}

function suggestPartial(error: unknown): never {
  if (error instanceof InputError && error.problems.some(isYetToCome)) {
    progress('To score the tasks and seeds that exist so far, add --partial.');
  }
  throw error;
}

/** A name and a path may both hold `=`, as in `lr=3e-5=runs/lr=3e-5`, so the path that exists decides. */
function parseSystem(text: string): { name: string; path: string; isNamed: boolean } {
  const named = [...text.matchAll(/(?<!^)=(?!$)/g)].map(({ index }) => ({
    name: text.slice(0, index),
    path: text.slice(index + 1),
    isNamed: true,
  }));
  const readings = [...named, { name: basename(resolve(text)), path: text, isNamed: false }];
  const found = readings.filter(({ path }) => existsSync(path));
  if (found.length <= 1) return found[0] ?? readings[0];
  const message = `${quote(text)} could mean the path ${found.map(({ path }) => quote(path)).join(' or ')}. Start the path with ./ after a name.`;
  throw new CliError('ambiguous-system', message);
}
