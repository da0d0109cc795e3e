import { quote } from '@holdout/formats';
import { chooseColumns, type BoardColumn } from './columns.js';
import type { Columns, Competition, ForeignPhase, ForeignTask } from './competition.js';
import { readMetaAttributes } from './fields.js';
import { takesOnlyCode } from './refusals.js';
import type { Section } from './section.js';

/** The `visibility` of a split that everyone sees. 1 is the host alone, and 2 the owner too. */
const PUBLIC = 3;

const PAGES = {
  description: 'Overview',
  evaluation_details: 'Evaluation',
  submission_guidelines: 'Submitting',
};

const byId = (sections: Section[]): Map<string | undefined, Section> =>
  new Map(sections.map((section) => [section.text('id'), section]));

/** Reads challenge_config.yaml. Each split of a phase becomes a task. */
export function readEvalai(top: Section): Competition {
  for (const name of ['is_docker_based', 'is_static_dataset_code_upload'])
    if (top.flag(name)) throw takesOnlyCode(top, name);
  if (top.flag('remote_evaluation')) {
    const message = 'Your own workers scored this. Check that the bundle has the real script.';
    top.notes.add('changed', 'remote_evaluation', message);
  }
  const program = top.path('evaluation_script');
  const [start, end] = [top.instant('start_date'), top.instant('end_date')];
  const schemas = new Map([...byId(top.list('leaderboard'))].map(schemaOf));
  const splits = byId(top.list('dataset_splits'));
  for (const split of splits.values()) split.skip('name', 'codename');
  const sections = top.list('challenge_phases');
  const links = top.list('challenge_phase_splits');

  const phases = sections.map((phase): ForeignPhase => {
    const [id, codename] = [phase.text('id'), phase.text('codename')];
    const gold = phase.path('test_annotation_file');
    const own = links.filter((link) => link.text('challenge_phase_id') === id);
    const hiding = own.map((link) => link.count('visibility') !== PUBLIC && link.key('visibility'));
    // Hosts hide the split that decides, and show another as feedback.
    const ranking = Math.max(0, hiding.findIndex(Boolean));
    const tasks = own.flatMap((link, at): ForeignTask[] => {
      const split = splits.get(link.text('dataset_split_id'))?.text('codename');
      const schema = schemas.get(link.text('leaderboard_id'));
      if (!split || !schema) {
        const message = 'Its split or leaderboard is not defined, so it was left out.';
        top.notes.add('bad-value', link.place, message);
        return [];
      }
      const isOnlyShown = at !== ranking;
      if (isOnlyShown) {
        const message = `A phase has one ranking, so the split ${quote(split)} is shown with \`weight: 0\`. Move that key if another should rank.`;
        top.notes.add('changed', link.place, message);
      }
      const settings = { convention: 'evalai', phase: codename, split } as const;
      const columns = readColumns(schema, link);
      return [{ name: split, key: phase.place, gold, program, settings, isOnlyShown, ...columns }];
    });
    const isPrivate = phase.keyIf('is_public', false);
    if (isPrivate) {
      const message =
        'Only hosts could see this phase. Here participants can submit to it once it `opens`.';
      top.notes.add('changed', isPrivate, message);
    }
    // EvalAI hides a leaderboard unless the phase says otherwise.
    const hidesBoard = !phase.flag('leaderboard_public') && phase.key('leaderboard_public');
    return {
      name: phase.text('name') ?? 'phase',
      codename,
      description: phase.path('description'),
      opens: within(phase.instant('start_date'), start, Math.max),
      closes: within(phase.instant('end_date'), end, Math.min),
      quota: {
        perDay: phase.limit('max_submissions_per_day'),
        perMonth: phase.limit('max_submissions_per_month'),
        total: phase.limit('max_submissions'),
      },
      hiddenBy: [hidesBoard, ...hiding, isPrivate].find((key) => typeof key === 'string'),
      tasks,
    };
  });
  return {
    platform: 'evalai',
    title: top.text('title'),
    summary: top.text('short_description'),
    pages: Object.entries(PAGES).flatMap(([name, title]) => {
      const file = top.path(name);
      return file ? { title, file } : [];
    }),
    terms: top.path('terms_and_conditions'),
    isDraft: top.flag('published', false) === false,
    fields: readMetaAttributes(sections),
    phases,
    references: sections.flatMap((phase) => phase.path('test_annotation_file') ?? []),
  };
}

/** A phase is open only while its challenge is. */
function within(
  own: string | undefined,
  outer: string | undefined,
  choose: (...times: number[]) => number,
): string | undefined {
  if (!own || !outer) return own ?? outer;
  return choose(Date.parse(own), Date.parse(outer)) === Date.parse(own) ? own : outer;
}

const schemaOf = ([id, board]: [string | undefined, Section]): [string | undefined, Section] => [
  id,
  board.section('schema'),
];

function readColumns(schema: Section, link: Section): Columns {
  const metadata = schema.section('metadata');
  const order = schema.text('default_order_by');
  const isDescending = link.flag('is_leaderboard_order_descending');
  const columns = schema.texts('labels').map((id): BoardColumn => {
    const isAscending = metadata.section(id).flag('sort_ascending');
    // A split's own order is about the column that ranks it.
    const bySplit = id === order && isDescending !== undefined ? !isDescending : undefined;
    if (isAscending !== undefined && bySplit !== undefined && isAscending !== bySplit) {
      const message = `This disagrees with \`sort_ascending\` of ${quote(id)}, which was taken. Check its \`direction\`.`;
      link.notes.add('changed', link.key('is_leaderboard_order_descending'), message);
    }
    return { section: schema, id, direction: (isAscending ?? bySplit) ? 'lower' : 'higher' };
  });
  return chooseColumns(
    columns,
    columns.find(({ id }) => id === order),
  );
}
