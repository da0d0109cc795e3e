import { noteApproval, noteSecondBoard, readFiles, readPhase } from './codabench.js';
import { chooseColumns, directionIn, noteTitle, type BoardColumn } from './columns.js';
import type { Columns, Competition, ForeignPhase } from './competition.js';
import { sortedBy, type Section } from './section.js';

const sectionsIn = (map: Section): Section[] => map.names().map((name) => map.section(name));

/** Reads the older form of competition.yaml, in which each phase is one task. */
export function readCodalab(top: Section): Competition {
  const columns = readLeaderboard(top.section('leaderboard'));
  const image = top.text('competition_docker_image');
  const final = top.flag('force_submission_to_leaderboard') ? 'last' : undefined;
  if (top.flag('has_registration') !== false) noteApproval(top, 'has_registration');
  const [start, end] = [top.instant('start_date'), top.instant('end_date')];

  const sections = sortedBy(sectionsIn(top.section('phases')), 'phasenumber');
  const starts = sections.map((phase) => phase.instant('start_date') ?? start);
  const isLater = (one?: string, than?: string): boolean =>
    one !== undefined && (than === undefined || Date.parse(one) > Date.parse(than));
  const phases = sections.map((phase, at): ForeignPhase => {
    const files = readFiles(phase, 'ingestion_program_only_during_scoring');
    const takesCode = phase.keyIf('is_scoring_only', false);
    const common = readPhase(phase);
    const mode = 'leaderboard_management_mode';
    const hidesResults = (phase.text(mode) ?? 'default') !== 'default';
    const settings = { image: phase.text('scoring_program_docker_image') ?? image };
    const next = starts.slice(at + 1).find((one) => isLater(one, starts[at]));
    return {
      ...common,
      name: phase.text('label') ?? 'phase',
      opens: starts[at],
      closes: phase.flag('phase_never_ends') ? undefined : (next ?? end),
      hiddenBy: hidesResults ? phase.key(mode) : common.hiddenBy,
      final: phase.flag('force_best_submission_to_leaderboard') ? 'best' : final,
      tasks: [
        { name: 'task', ...files, takesCode: files.takesCode ?? takesCode, ...columns, settings },
      ],
    };
  });

  const html = top.section('html');
  return {
    platform: 'codalab',
    title: top.text('title'),
    summary: top.text('description'),
    pages: html
      .names()
      .sort((a, b) => Number(b === 'overview') - Number(a === 'overview'))
      .flatMap((name) => {
        const file = name !== 'terms' && html.path(name);
        const title = name.replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase());
        return file ? { title, file } : [];
      }),
    terms: html.path('terms'),
    phases,
    references: phases.flatMap(({ tasks }) => tasks[0].gold ?? []),
  };
}

function readLeaderboard(leaderboard: Section): Columns {
  const boards = sortedBy(sectionsIn(leaderboard.section('leaderboards')), 'rank');
  const labels = boards.map((board) => board.text('label'));
  boards.slice(1).forEach(noteSecondBoard);

  const map = leaderboard.section('columns');
  const ids = new Map(map.names().map((id) => [map.section(id), id]));
  const columns = sortedBy([...ids.keys()], 'rank').map((section) => {
    const [board, computed] = [section.section('leaderboard'), section.section('computed')];
    const id = ids.get(section) ?? '';
    noteTitle(section, 'label', id);
    for (const part of [board, computed]) part.skip(...part.names());
    const column: BoardColumn = {
      section,
      id,
      direction: directionIn(section, 'sort'),
      isHidden: section.flag('hidden', true),
      // CodaLab averages ranks, and not scores.
      isComputed: computed.names().length > 0,
    };
    const isDefault = (section.count('selection_default') ?? 0) > 0;
    return { column, isDefault, board: Math.max(0, labels.indexOf(board.text('label'))) };
  });
  columns.sort((a, b) => a.board - b.board);
  const primary = columns.find(({ isDefault, board }) => isDefault && board === 0);
  return chooseColumns(
    columns.map(({ column }) => column),
    primary?.column,
  );
}
