import {
  finalEntries,
  Participant,
  partsOf,
  Scores,
  Submission,
  Team,
  TeamMember,
  type Benchmark,
  type User,
} from '@holdout/backend';
import { writeTable, type Cell } from '@holdout/formats';
import { In, type EntityManager } from 'typeorm';
import { phasesOf } from '../benchmarks/venue.js';
import { evaluationsOf, RELATIONS } from '../submissions/present-submissions.js';

const BATCH = 200;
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

type Row = Map<string, Cell>;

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
  const nothing = [{ status: 'never submitted' }];

  const rows: Row[] = [];
  const add = (team: Team | undefined, people: User[], own: Record<string, Cell>[]): void => {
    const who = {
      team: team?.name ?? '',
      alias: team?.alias ?? '',
      members: people.map(({ name }) => name).join('; '),
      addresses: people.map(({ email }) => email).join('; '),
    };
    rows.push(...own.map((cells) => new Map(Object.entries({ ...who, ...cells }))));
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
  const header = [...new Set([...FIRST_COLUMNS, ...rows.flatMap((row) => [...row.keys()])])];
  return writeTable(
    { header, rows: rows.map((row) => header.map((title) => row.get(title) ?? '')) },
    'csv',
  );
}

/** By team. */
async function submissionRows(
  manager: EntityManager,
  benchmark: Benchmark,
): Promise<Map<string, Record<string, Cell>[]>> {
  const byTeam = new Map<string, Record<string, Cell>[]>();
  for (const phase of await phasesOf(manager, benchmark)) {
    const finals = new Set(await finalEntries(manager, phase));
    const all = await manager.find(Submission, {
      where: { phaseId: phase.id, dryRun: false },
      relations: RELATIONS,
      order: { receivedAt: 'ASC' },
    });
    for (let start = 0; start < all.length; start += BATCH) {
      const batch = all.slice(start, start + BATCH);
      const evaluations = await evaluationsOf(manager, batch, 'member');
      const scores = await manager.findBy(Scores, {
        evaluationId: In(evaluations.map(({ id }) => id)),
      });
      batch.forEach((submission, at) => {
        const { id, status, testSet } = evaluations[at];
        const cells = {
          ...describe(submission),
          status,
          // Once there has been a reveal, what it took as final.
          final: String(
            phase.reveals > 0 ? isRevealedFinal(submission) : finals.has(submission.id),
          ),
          version: { figure: String(testSet.version) },
          ...Object.fromEntries(
            partsOf(phase.feedback).flatMap((part) =>
              scoreCells(scores.find((one) => one.evaluationId === id && one.part === part)),
            ),
          ),
        };
        byTeam.set(submission.teamId, [...(byTeam.get(submission.teamId) ?? []), cells]);
      });
    }
  }
  return byTeam;
}

const isRevealedFinal = ({ revealedIn, revealedAsFinal, isBaseline, phase }: Submission): boolean =>
  revealedIn === phase.reveals && revealedAsFinal && !isBaseline;

function describe(submission: Submission): Record<string, Cell> {
  const { id, name, phase, track, receivedAt, isPublic, isBaseline, withdrawnAt, disqualifiedFor } =
    submission;
  const notes = [
    !isPublic && 'private',
    isBaseline && 'baseline',
    withdrawnAt && 'withdrawn',
    disqualifiedFor !== null && `disqualified: ${disqualifiedFor}`,
  ];
  return {
    phase: phase.name,
    track: track.name,
    entry: name,
    submission: id,
    received: receivedAt.toISOString(),
    notes: notes.filter(Boolean).join('; '),
  };
}

function scoreCells(scores: Scores | undefined): [string, Cell][] {
  if (!scores) return [];
  const { basis, score, tasks } = scores.result;
  const figures: [string, number][] = [
    ['median', score.median],
    ['median low', score.interval[0]],
    ['median high', score.interval[1]],
    ['mean', score.mean],
    ...Object.entries(tasks).map(([name, task]): [string, number] => [
      `${name} median`,
      task.score.median,
    ]),
  ];
  return figures.map(([title, value]) => [`${basis}: ${title}`, { figure: String(value) }]);
}
