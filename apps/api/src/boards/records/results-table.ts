import {
  EVERYTHING,
  loadState,
  Participant,
  Scores,
  sliceScoresOf,
  Submission,
  Team,
  TeamMember,
  type Benchmark,
  type SliceScore,
  User,
} from '@holdout/backend';
import { intervalEnds, sliceTitle, unreliability, writeTable, type Cell } from '@holdout/formats';
import { finalEntries, isLate, partsOf } from '@holdout/rules';
import { Any, In, Not, type EntityManager } from 'typeorm';
import { inBatches } from '../../submissions/batches.js';
import { evaluationsOf } from '../../submissions/present-submissions.js';

const FIRST_COLUMNS = [
  'team',
  'alias',
  'members',
  'addresses',
  'phase',
  'track',
  'entry',
  'submission',
  'received',
  'status',
  'final',
  'notes',
  'version',
];
const UNRELIABLE = 'interval unreliable';

type Row = Map<string, Cell>;

interface SubmissionRow extends Partial<
  Pick<Submission, 'recordedTeamName' | 'recordedMemberIds'>
> {
  cells: Record<string, Cell>;
}

/** A row for each submission, and for each team or invited person without one. It holds the sealed scores. */
export async function resultsTable(manager: EntityManager, benchmark: Benchmark): Promise<string> {
  const where = { benchmarkId: benchmark.id };
  const members = await manager.find(TeamMember, {
    where,
    relations: { user: true },
    order: { user: { name: 'ASC' } },
  });
  const teams = await manager.find(Team, { where, order: { name: 'ASC' } });
  const sent = await submissionRows(manager, benchmark);
  const nothing = [{ cells: { status: 'never submitted' } }];

  const recordedIds = [...sent.values()]
    .flat()
    .flatMap(({ recordedMemberIds }) => recordedMemberIds ?? []);
  const recorded = await manager.find(User, {
    where: { id: Any(recordedIds), status: Not('erased') },
    order: { name: 'ASC' },
  });

  const rows: Row[] = [];
  // A row of a final ranking has the team's name and members as they were then.
  const add = (team: Team | undefined, present: User[], own: SubmissionRow[]): void => {
    for (const { cells, recordedTeamName, recordedMemberIds: ids } of own) {
      const people = ids ? recorded.filter(({ id }) => ids.includes(id)) : present;
      const who = {
        team: recordedTeamName ?? team?.name ?? '',
        alias: team?.alias ?? '',
        members: people.map(({ name }) => name).join('; '),
        addresses: people.map(({ email }) => email).join('; '),
      };
      rows.push(new Map(Object.entries({ ...who, ...cells })));
    }
  };
  for (const team of teams) {
    const people = members.filter(({ teamId }) => teamId === team.id).map(({ user }) => user);
    add(team, people, sent.get(team.id) ?? nothing);
  }
  for (const { user } of await manager.find(Participant, {
    where,
    relations: { user: true },
    order: { user: { name: 'ASC' } },
  })) {
    if (!members.some(({ userId }) => userId === user.id)) add(undefined, [user], nothing);
  }
  const fields = benchmark.fields.map(({ name }) => `field.${name}`);
  // The reasons come last, so that they move no score's column.
  const isReason = (title: string): number => Number(title.endsWith(UNRELIABLE));
  const header = [
    ...new Set([...FIRST_COLUMNS, ...fields, ...rows.flatMap((row) => [...row.keys()])]),
  ].sort((a, b) => isReason(a) - isReason(b));
  return writeTable(
    { header, rows: rows.map((row) => header.map((title) => row.get(title) ?? '')) },
    'csv',
  );
}

/** The submissions' rows, keyed by team id. */
async function submissionRows(
  manager: EntityManager,
  benchmark: Benchmark,
): Promise<Map<string, SubmissionRow[]>> {
  const byTeam = new Map<string, SubmissionRow[]>();
  const state = await loadState(manager, benchmark, EVERYTHING);
  for (const phase of state.phases) {
    const finals = new Set(finalEntries(state, phase).map(({ id }) => id));
    const all = await manager.find(Submission, {
      where: { phaseId: phase.id, dryRun: false },
      select: { id: true },
      order: { receivedAt: 'ASC' },
    });
    for await (const batch of inBatches(manager, all, { withBreakdowns: false })) {
      const evaluations = await evaluationsOf(manager, batch, 'member');
      const scores = await manager.find(Scores, {
        select: { evaluationId: true, part: true, result: true },
        where: { evaluationId: In(evaluations.map(({ id }) => id)) },
      });
      const slices = await sliceScoresOf(manager, evaluations);
      batch.forEach((submission, at) => {
        const { id, status, testSet } = evaluations[at];
        const cells = {
          ...describe(submission),
          status,
          final: String(finals.has(submission.id)),
          version: { figure: String(testSet.version) },
          ...Object.fromEntries(
            partsOf(phase).flatMap((part) =>
              scoreCells(
                scores.find((one) => one.evaluationId === id && one.part === part),
                slices(id, part),
              ),
            ),
          ),
        };
        const { teamId, recordedTeamName, recordedMemberIds } = submission;
        byTeam.set(teamId, [
          ...(byTeam.get(teamId) ?? []),
          { cells, recordedTeamName, recordedMemberIds },
        ]);
      });
    }
  }
  return byTeam;
}

function describe(submission: Submission): Record<string, Cell> {
  const { id, name, phase, track, receivedAt, isPublic, isBaseline, withdrawnAt, disqualifiedFor } =
    submission;
  const { column } = submission.reading;
  const notes = [
    !isPublic && 'private',
    isBaseline && 'baseline',
    isLate(phase, submission) && 'late',
    withdrawnAt && 'withdrawn',
    column !== undefined && `column: ${JSON.stringify(column)}`,
    disqualifiedFor !== null && `disqualified: ${disqualifiedFor}`,
  ];
  return {
    phase: phase.name,
    track: track.name,
    entry: name,
    submission: id,
    received: receivedAt.toISOString(),
    notes: notes.filter(Boolean).join('; '),
    ...Object.fromEntries(
      Object.entries(submission.answers).map(([field, answer]) => [`field.${field}`, answer]),
    ),
  };
}

function scoreCells(scores: Scores | undefined, slices: SliceScore[]): [string, Cell][] {
  if (!scores) return [];
  const { basis, score, tasks } = scores.result;
  const [low, high] = intervalEnds(score.interval);
  const figures: [string, number | null][] = [
    ['median', score.median],
    ['median low', low],
    ['median high', high],
    ['mean', score.mean],
    ...Object.entries(tasks).map(([name, task]): [string, number] => [
      `${name} median`,
      task.score.median,
    ]),
    ...slices.map(({ slice, score: own }): [string, number | null] => [
      `${sliceTitle(slice)} median`,
      own?.median ?? null,
    ]),
  ];
  const cells = figures.map(([title, value]): [string, Cell] => [
    `${basis}: ${title}`,
    { figure: String(value ?? '') },
  ]);
  return [...cells, [`${basis}: ${UNRELIABLE}`, unreliability(score)?.reason ?? '']];
}
