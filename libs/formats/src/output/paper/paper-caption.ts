/** The sentences that say what a paper's table holds. */
import { counted } from '../../problems/wording.js';
import { describeRounding, hasInterval } from '../format-score.js';
import type { ScoreColumn } from '../score-columns.js';
import { scoreIn } from '../score-table.js';
import { AVERAGE } from './paper-columns.js';
import {
  averagedTasks,
  MARKS,
  type Paper,
  type PaperOptions,
  type PaperSystem,
  seedsIn,
  testIn,
  type TestSetFacts,
} from './paper.js';

/** A benchmark that names no phase or track has one of this name. */
const UNNAMED = 'main';

const namesOf = (some: { name: string }[]): string => some.map(({ name }) => name).join(', ');

/** Which test set the scores are of. */
export function describeTestSet(paper: TestSetFacts): string[] {
  const { title, phase, track, version, basis, precision } = paper;
  const parts = [
    title.replace(/\.$/, ''),
    phase !== UNNAMED && `phase ${phase}`,
    track !== UNNAMED && `track ${track}`,
    version !== undefined && `version ${version} of the test set`,
    basis !== 'all' && `${basis} part${version === undefined ? ' of the test set' : ''}`,
  ];
  return [
    `${parts.filter(Boolean).join(', ')}.`,
    ...(paper.provisional ? ['Provisional.'] : []),
    ...(paper.unsealed ? ['An organiser’s view of sealed scores.'] : []),
    ...(precision.rounding ? [`The board rounds ${describeRounding(precision.rounding)}.`] : []),
  ];
}

export function describeAverage(paper: Paper, { statistic }: PaperOptions): string[] {
  const tasks = averagedTasks(paper);
  if (tasks.length < 2) return [];
  const isWeighted = tasks.some(({ weight }) => weight !== tasks[0].weight);
  const groups = tasks.flatMap(({ countsAs }) => countsAs ?? []);
  const once = [...new Set(groups.filter((name, at) => groups.indexOf(name) < at))];
  const apart = paper.tasks.filter(
    ({ name, weight }) =>
      weight === 0 && paper.systems.some((one) => Object.hasOwn(one.tasks, name)),
  );
  const parts = [
    `${AVERAGE} is the ${isWeighted ? 'weighted ' : ''}average of the tasks’ ${paper.seeds > 1 ? `${statistic}s` : 'scores'}`,
    once.length > 0 && `counting ${once.join(', ')} once`,
    apart.length > 0 && `without ${namesOf(apart)}`,
  ];
  return [`${parts.filter(Boolean).join(', ')}.`];
}

export function describeTests(paper: Paper, columns: ScoreColumn[]): string[] {
  const { baseline, systems, seeds } = paper;
  if (baseline === undefined) return [];
  const ofTasks = columns.filter(({ task, metric }) => task !== undefined && !metric);
  const method = [
    `p < 0.05 in a two-sided paired test over the test examples${seeds > 1 ? ' and seeds' : ''}`,
    ofTasks.length > 1 && 'with Holm’s correction across each system’s tasks',
  ];
  const untested = systems.flatMap((system) => {
    const own = columns.filter((column) => {
      if (!system.tests || column.metric !== undefined || !scoreIn(system, column)) return false;
      const test = testIn(system, column);
      return !test || !hasInterval(test);
    });
    return own.length > 0 ? `${system.name} (${own.map(({ title }) => title).join(', ')})` : [];
  });
  const tested = paper.tasks.length === 1 ? ofTasks[0].title : 'each task’s own score';
  return [
    `${MARKS.significant} Differs significantly from ${baseline} (${method.filter(Boolean).join(', ')}).`,
    ...(columns.some(({ metric }) => metric) ? [`Only ${tested} is tested.`] : []),
    ...(untested.length > 0 ? [`No test was possible for ${untested.join('; ')}.`] : []),
  ];
}

/** What an unfinished system lacks. */
export function describeGaps(paper: Paper, columns: ScoreColumn[]): string[] {
  const { systems, seeds } = paper;
  const tasks = [...new Set(columns.flatMap(({ task }) => task ?? []))];
  const fewer = systems.flatMap((system) => {
    const counts = tasks.map((task) => seedsIn(paper, system, { task }));
    const short = [...new Set(counts)].filter((count) => count > 0 && count < seeds);
    const where = (count: number): string =>
      counts.every((one) => one === count || one === 0)
        ? ''
        : ` on ${tasks.filter((_, at) => counts[at] === count).join(', ')}`;
    const parts = short.map((count) => `${count}${where(count)}`);
    return parts.length > 0 ? `${system.name} has ${parts.join(' and ')}` : [];
  });
  const lacksTask = ({ tasks: own }: PaperSystem): boolean =>
    tasks.some((task) => !Object.hasOwn(own, task));
  const noAverage = systems.some(({ score }) => !score)
    ? ', and no average is given over missing tasks'
    : '';
  return [
    ...(fewer.length > 0
      ? [`${MARKS.fewerSeeds} Fewer than ${counted(seeds, 'seed')}: ${fewer.join('; ')}.`]
      : []),
    ...(systems.some(lacksTask) ? [`A dash is a task without predictions${noAverage}.`] : []),
  ];
}

/** Intervals and tests leave out the variance between seeds where there is one run, or all are alike. */
export function describeSingleRuns({ systems }: Paper): string[] {
  const single = systems.flatMap(({ name, tasks }) => {
    const all = Object.entries(tasks);
    const own = all.filter(([, { score }]) => !score.seedVarianceIncluded).map(([task]) => task);
    if (own.length === 0) return [];
    return own.length === all.length ? name : `${name} (${own.join(', ')})`;
  });
  if (single.length === 0) return [];
  const isAll = single.join() === systems.map(({ name }) => name).join();
  return [`Seed variance is not included${isAll ? '' : ` for ${single.join('; ')}`}.`];
}

export const describeLate = ({ systems }: Paper): string[] =>
  systems.some(({ late }) => late)
    ? ['A late entry was sent after the final ranking was revealed, and is not part of it.']
    : [];

export function describeSelfReported({ tasks }: TestSetFacts): string[] {
  const some = tasks.filter(({ selfReported }) => selfReported);
  return some.length > 0 ? [`Self-reported: ${namesOf(some)}.`] : [];
}

export const signaturesOf = ({ tasks }: Paper, columns: ScoreColumn[]): string[] =>
  tasks.flatMap(({ name, metrics }) => {
    const own = columns.filter(({ task }) => task === name);
    const shown = metrics.filter(
      (one) => one.averaged || own.some(({ metric }) => metric === one.name),
    );
    return own.length > 0 ? `${name}: ${shown.map(({ signature }) => signature).join(', ')}` : [];
  });
