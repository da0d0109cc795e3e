import { quote } from '@holdout/formats';
import { chooseColumns, directionIn, noteTitle, type BoardColumn } from './columns.js';
import type { Columns, Competition, ForeignPhase, ForeignTask } from './competition.js';
import { readFactSheet } from './fields.js';
import { takesOnlyCode } from './refusals.js';
import { sortedBy, type Section } from './section.js';

const FINAL_ENTRIES = new Map<string, ForeignPhase['final']>([
  ['Force_Last', 'last'],
  ['Force_Latest_Multiple', 'last'],
  ['Force_Best', 'best'],
]);

/** Reads version 2 of competition.yaml. */
export function readCodabench(top: Section): Competition {
  const { columns, hiddenBy, final } = readLeaderboards(top);
  const image = top.text('docker_image');
  const tasks = new Map(
    top
      .list('tasks')
      .map((task, at) => [task.text('index') ?? String(at), readTask(task, columns, image)]),
  );
  addSolutions(top, tasks);
  if (top.flag('registration_auto_approve') !== true)
    noteApproval(top, 'registration_auto_approve');

  const phases = sortedBy(top.list('phases'), 'index').map((phase): ForeignPhase => {
    const own = phase.texts('tasks').flatMap((index) => {
      const message = `There is no task with the index ${quote(index)}.`;
      if (!tasks.has(index)) top.notes.add('bad-value', phase.key('tasks'), message);
      return tasks.get(index) ?? [];
    });
    if (own.length > 1) {
      const message =
        "Entries rank by the mean of the phase's tasks. To only show one, give it `weight: 0`.";
      top.notes.add('changed', phase.key('tasks'), message);
    }
    const common = readPhase(phase);
    return {
      ...common,
      name: phase.text('name') ?? 'phase',
      opens: phase.instant('start'),
      closes: phase.instant('end'),
      hiddenBy: common.hiddenBy ?? hiddenBy,
      final,
      tasks: own,
    };
  });
  for (const task of tasks.values()) {
    if (phases.some((phase) => phase.tasks.includes(task))) continue;
    top.notes.add('not-carried', task.key, 'No phase has this task, so it was left out.');
  }
  return {
    platform: 'codabench',
    title: top.text('title'),
    summary: top.text('description'),
    pages: sortedBy(top.list('pages'), 'index').flatMap((page) => {
      const [title = 'Page', file] = [page.text('title'), page.path('file')];
      return file ? { title, file } : [];
    }),
    terms: top.path('terms'),
    fields: readFactSheet(top.section('fact_sheet')),
    phases,
    references: [...tasks.values()].flatMap(({ gold }) => gold ?? []),
  };
}

/** The keys of a phase that both versions of competition.yaml have. */
export function readPhase(phase: Section): Omit<ForeignPhase, 'name' | 'tasks'> {
  const hiding = [phase.keyIf('hide_output'), phase.keyIf('hide_score_output')];
  return {
    description: phase.text('description'),
    quota: {
      perDay: phase.limit('max_submissions_per_day'),
      total: phase.limit('max_submissions'),
    },
    hiddenBy: hiding.find(Boolean),
    publicData: phase.path('public_data'),
    startingKit: phase.path('starting_kit'),
  };
}

/** The keys of a task that both versions have. `duringScoring` is spelt differently in each. */
export function readFiles(
  task: Section,
  duringScoring: string,
): Pick<ForeignTask, 'key' | 'gold' | 'program' | 'takesCode'> {
  const ingestion = task.path('ingestion_program');
  if (task.flag(duringScoring) && ingestion) throw takesOnlyCode(task, duringScoring);
  return {
    key: task.place,
    gold: task.path('reference_data'),
    program: task.path('scoring_program'),
    takesCode: ingestion?.key,
  };
}

export function noteApproval(top: Section, key: string): void {
  const message =
    'Participants needed approval, and here anyone with an account may submit. To choose who may, write `visibility: invitation`.';
  top.notes.add('changed', key, message);
}

function readTask(task: Section, columns: Columns, image?: string): ForeignTask {
  if (task.text('key') !== undefined) {
    const message = 'This task is stored on Codabench. Download its program and reference data.';
    task.notes.add('missing-file', task.key('key'), message);
  }
  return {
    name: task.text('name') ?? 'task',
    ...readFiles(task, 'ingestion_only_during_scoring'),
    ...columns,
    settings: { image },
  };
}

function addSolutions(top: Section, tasks: Map<string, ForeignTask>): void {
  for (const solution of top.list('solutions')) {
    solution.skip('index', 'name');
    const path = solution.path('path');
    for (const task of solution.texts('tasks').flatMap((index) => tasks.get(index) ?? [])) {
      if (task.solution && path)
        top.notes.add('not-carried', path.key, 'A task has one sample, and an earlier one is it.');
      task.solution ??= path;
    }
  }
}

function readLeaderboards(
  top: Section,
): Pick<ForeignPhase, 'hiddenBy' | 'final'> & { columns: Columns } {
  const boards = sortedBy(top.list('leaderboards'), 'index').map((board, at) => {
    board.skip('title', 'key');
    const sections = sortedBy(board.list('columns'), 'index');
    const byIndex = new Map(
      sections.map((column, place) => [column.count('index') ?? place, readColumn(column)]),
    );
    for (const column of byIndex.values()) {
      const parts = column.section.texts('computation_indexes').map((one) => byIndex.get(+one));
      if (column.section.text('computation') === 'avg' && parts.every((part) => part !== undefined))
        column.meanOf = parts;
    }
    const hiddenBy = board.keyIf('hidden');
    if (at > 0) {
      noteSecondBoard(board);
      for (const column of byIndex.values()) column.isHidden ||= hiddenBy !== undefined;
    }
    const rule = board.text('submission_rule');
    if (rule !== undefined && !/^Force_(Last|Best)$/.test(rule)) {
      const message = 'One entry counts for each team: the one that it chose, or else by `final`.';
      top.notes.add('changed', board.key('submission_rule'), message);
    }
    const primary = byIndex.get(board.count('primary_index') ?? 0);
    return { columns: [...byIndex.values()], primary, hiddenBy, rule };
  });
  const main = boards.at(0);
  const all = boards.flatMap(({ columns }) => columns).filter(({ id }) => id !== '');
  return {
    columns: chooseColumns(all, main?.primary),
    hiddenBy: main?.hiddenBy,
    final: FINAL_ENTRIES.get(main?.rule ?? ''),
  };
}

export function noteSecondBoard(board: Section): void {
  const message = 'The first leaderboard ranks the entries. The columns of this one are reported.';
  board.notes.add('changed', board.place, message);
}

function readColumn(section: Section): BoardColumn {
  const id = section.text('key') ?? '';
  if (!id)
    section.notes.add('bad-value', section.place, 'This column has no key, and was left out.');
  noteTitle(section, 'title', id);
  return {
    section,
    id,
    direction: directionIn(section, 'sorting'),
    isHidden: section.flag('hidden', true),
    isComputed: section.text('computation') !== undefined,
  };
}
