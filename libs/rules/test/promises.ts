import {
  allowanceOf,
  isAnonymous,
  isListed,
  liveVersionOf,
  noticesOf,
  shownFinals,
  viewOf,
  type Decision,
  type PhaseState,
  type State,
} from '@holdout/rules';
import { USERS, type Step } from './steps.js';
import { ORGANISERS, type World } from './world.js';

// The eight promises, said without the rules' own notions of what is sealed, settled or a record.

/** What the model keeps of the past. */
export class History {
  /** The letters of the labels that an organiser or the clock has revealed. */
  readonly released = new Set<string>();
  /** By phase id, when it was first revealed after its deadline. */
  readonly ended = new Map<string, Date>();
  /** By phase id, when its schedule was set. */
  readonly scheduledSince = new Map<string, Date>();
  /** By phase id and reveal, the entries of the revealed board right after it. */
  readonly pastBoards = new Map<string, Map<number, string[]>>();
}

/** The world just before a step. */
export function snapshot(world: World) {
  const { state, now, log } = world;
  return {
    state: JSON.stringify(state),
    settings: { ...state.settings },
    phases: state.phases.map((phase) => ({ ...phase })),
    entries: state.entries.map((entry) => ({ ...entry })),
    finals: shownFinals(state).map((entry) => ({ ...entry })),
    rankings: new Map(state.phases.map((phase) => [phase.id, rankingOf(world, phase)])),
    granted: grantedIn(state),
    logged: log.length,
    now,
  };
}

export interface Turn {
  world: World;
  history: History;
  before: ReturnType<typeof snapshot>;
  step: Step;
  user: string | null;
  decision?: Decision;
}

/** Much quicker than `expect`, which matters over a million checks. */
export function hold(isKept: unknown, promise: string) {
  if (!isKept) throw new Error(`Broken: ${promise}`);
}

const tracksOf = (world: World, phase: PhaseState) =>
  liveVersionOf(world.state, phase).tracks.map(({ name }) => name);

const rankingOf = (world: World, phase: PhaseState) =>
  JSON.stringify(
    tracksOf(world, phase).flatMap((track) =>
      [false, true].map((all) => {
        const query = { phase: phase.name, track, all };
        // A size places an entry on a budget's board, and a choice on a filtered one.
        const places = world
          .rows(query)
          ?.map((one) => [one.teamId, one.declared.steps, one.answers.data]);
        return [world.board(query), places];
      }),
    ),
  );

const grantedIn = ({ grants, phases }: State) =>
  JSON.stringify(
    phases.map(({ id }) => {
      const own = grants.filter(({ phaseId }) => phaseId === id);
      return [
        own.reduce((sum, one) => sum + one.extraQuota, 0),
        Math.max(0, ...own.map((one) => Number(one.closes))),
      ];
    }),
  );

const newEvents = ({ world, before }: Turn) => world.log.slice(before.logged);
const isParticipant = (user: string | null) => user !== null && !ORGANISERS.includes(user);
const told = ({ decision }: Turn) => (decision?.isAllowed ? decision.consequences : []);
const letterOf = (world: World, phase: PhaseState) => liveVersionOf(world.state, phase).blob[0];
const revealedIn = (turn: Turn) =>
  newEvents(turn)
    .filter(({ action }) => action === 'revealed' || action === 'reveal-repeated')
    .map(({ details, actor }: any) => ({
      phase: turn.world.phase(details.phase),
      byClock: actor === null,
    }));

/** Notes what the step revealed. Call it before the checks. */
export function remember(turn: Turn) {
  const { world, history, step } = turn;
  for (const { phase } of revealedIn(turn)) {
    history.released.add(letterOf(world, phase));
    const hasRanking = world.state.entries.some(
      (one) => one.phaseId === phase.id && !one.isBaseline && one.status === 'scored',
    );
    // A period that ended before the deadline may be revealed after it.
    const upTo = phase.revealEvery ? phase.revealedAt! : world.now;
    if (hasRanking && phase.closes && phase.closes < upTo && !history.ended.has(phase.id)) {
      history.ended.set(phase.id, world.now);
    }
  }
  if (step.type === 'switch' && told(turn).some(({ code }) => code === 'reveals')) {
    history.released.add(letterOf(world, world.phase(step.phase)));
  }
}

export const PROMISES: Record<string, (turn: Turn) => void> = {
  'sealed stays sealed'({ world, history }) {
    const { phases, versions, settings } = world.state;
    for (const sealing of phases.filter(({ feedback }) => ['sealed', 'blind'].includes(feedback))) {
      const letter = letterOf(world, sealing);
      if (history.released.has(letter)) continue;
      const served = settings.downloads.filter(
        ({ name }) => !settings.withheldDownloads.includes(name),
      );
      hold(
        served.every(({ name }) => name[0] !== letter),
        'no download holds sealed labels',
      );
      for (const { phaseId, version, tracks } of versions.filter(
        ({ blob }) => blob[0] === letter,
      )) {
        const other = phases.find(({ id }) => id === phaseId)!;
        // An earlier round's public part may stay up, as the definition asks.
        const isEarlierRound =
          other.feedback === 'sealed' &&
          other.closes &&
          sealing.opens &&
          other.closes <= sealing.opens;
        const kinds = other === sealing || isEarlierRound ? ['revealed'] : ['revealed', 'open'];
        for (const kind of kinds as ('revealed' | 'open')[]) {
          const rows = world.rows({
            phase: other.name,
            track: tracks[0].name,
            version,
            kind,
            all: true,
          });
          hold(!rows?.length, `no ${kind} board shows sealed labels`);
        }
      }
    }
  },

  'rounded stays rounded'({ world }) {
    const { phases, versions } = world.state;
    for (const phase of phases.filter(({ feedback }) => feedback === 'rounded')) {
      hold(phase.reveals === 0, 'no reveal shows what was rounded');
      for (const version of versions.filter(({ phaseId }) => phaseId === phase.id)) {
        for (const basis of [undefined, 'all', 'private'] as const) {
          const view = viewOf(phase, version, true, { basis, isOrganiser: true });
          hold(view.round(12.34) === 12.3 && !view.isDetailed, 'no view has more than a tenth');
        }
      }
      const isUndone = phases.some(
        (other) =>
          other.feedback === 'full' &&
          letterOf(world, other) === letterOf(world, phase) &&
          !(phase.closes && other.opens && phase.closes <= other.opens),
      );
      hold(
        !isUndone || noticesOf(world.state).some(({ code }) => code === 'rounding-undone'),
        'organisers are told of a phase that shows more',
      );
    }
  },

  'nobody competes after seeing the answers'(turn) {
    const { world, history } = turn;
    for (const { phase } of revealedIn(turn).filter(({ byClock }) => byClock)) {
      // The reveals of a schedule are held to `SCHEDULE_PROMISES`.
      if (phase.revealEvery) continue;
      const extensions = world.state.grants.filter(
        ({ phaseId }) => phaseId === phase.id && phase.closes,
      );
      const times = [phase.revealAt, phase.closes, ...extensions.map(({ closes }) => closes)];
      hold(
        times.every((time) => !time || time < world.now),
        'the clock waits for every deadline',
      );
    }
    for (const phase of world.state.phases.filter(({ id }) => history.ended.has(id))) {
      for (const kind of ['open', 'revealed'] as const) {
        const rows =
          world.rows({ phase: phase.name, track: tracksOf(world, phase)[0], kind, all: true }) ??
          [];
        const isInTime = ({ receivedAt, isBaseline }) =>
          isBaseline || receivedAt <= history.ended.get(phase.id)!;
        hold(rows.every(isInTime), 'a late entry does not rank');
      }
    }
  },

  'a final ranking is a record'(turn) {
    const { world, before, history, user } = turn;
    for (const old of before.phases) {
      const isClosedAndRevealed = old.reveals > 0 && old.closes !== null && old.closes < before.now;
      const hadEnded = (history.ended.get(old.id) ?? world.now) < before.now;
      const phase = world.state.phases.find(({ id }) => id === old.id)!;
      if (!hadEnded && !isClosedAndRevealed && before.settings.status !== 'archived') continue;
      if (before.rankings.get(old.id) === rankingOf(world, phase)) continue;
      hold(!isParticipant(user), 'no participant changes a record');
      hold(newEvents(turn).length > 0, 'a change of a record is logged');
    }
  },

  'what counts is what the team was shown'(turn) {
    const { world, before, step, decision } = turn;
    const waited = before.entries.filter(({ status }) => status === 'waiting');
    for (const { phase } of revealedIn(turn).filter((one) => !one.phase.revealEvery)) {
      for (const final of before.finals.filter(({ phaseId }) => phaseId === phase.id)) {
        // An entry that was still waiting may take the place of one that was not chosen.
        if (!final.chosenAt && waited.some(({ teamId }) => teamId === final.teamId)) continue;
        // A reveal that runs late leaves what came after it fell due to the next.
        const wasOverdue = ({ receivedAt }) =>
          phase.revealAt && receivedAt > phase.revealAt && receivedAt > phase.revealedAt!;
        if (!phase.closes && wasOverdue(final)) continue;
        const { revealedIn, revealedAsFinal } = world.state.entries.find(
          ({ id }) => id === final.id,
        )!;
        hold(revealedIn !== null && revealedAsFinal, 'the entry shown as final is revealed');
      }
    }
    const finals = shownFinals(world.state);
    for (const entry of world.state.entries.filter(
      (one) => one.chosenAt && isListed(one) && one.merit !== null,
    )) {
      hold(finals.includes(entry), 'a marked entry is the final one');
    }
    const marked = world.state.entries.filter(({ chosenAt }) => chosenAt);
    hold(
      marked.every((one) => one.isPublic && !one.withdrawnAt),
      'a hidden entry has no mark',
    );
    const isChoice = step.type === 'change' && 'final' in step.edit;
    if (!decision || isChoice || step.type === 'reveal') return;
    const lost = before.finals.filter(
      ({ id, chosenAt }) => chosenAt && !finals.some((one) => one.id === id),
    );
    const codes = told(turn).map(({ code }) => code);
    hold(
      lost.length === 0 || codes.includes('final-moved') || codes.includes('track-removed'),
      'an act that moves the mark says so',
    );
  },

  'once is once'({ world, before, step }) {
    const { state, now } = world;
    if (step.type === 'retry') {
      const isRenamed = before.entries.some(({ name }) => name.startsWith('renamed'));
      hold(isRenamed || JSON.stringify(state) === before.state, 'a retry changes nothing');
    }
    for (const { id } of before.entries.filter(({ revealedIn }) => revealedIn !== null)) {
      const entry = state.entries.find((one) => one.id === id);
      hold(!entry || entry.revealedIn !== null, 'what was revealed stays revealed');
    }
    hold(
      step.type === 'grant' || grantedIn(state) === before.granted,
      'no grant is lost or doubled',
    );
    const phase = world.phase('test');
    for (const user of USERS) {
      const spent = state.entries.filter(
        (one) =>
          one.phaseId === phase.id &&
          one.status !== 'unscored' &&
          one.memberIds.includes(user) &&
          !one.isBaseline,
      );
      const [{ used }] = allowanceOf(state, user, phase, tracksOf(world, phase)[0], now).periods;
      hold(used >= spent.length, 'no quota comes back');
    }
    const names = state.teams.map(({ name }) => name.toLowerCase());
    hold(new Set(names).size === names.length, 'no two teams have one name');
  },

  'nothing changes unseen'(turn) {
    const { world, before, step, decision } = turn;
    if ((step.type !== 'push' && step.type !== 'switch') || !decision?.isAllowed) return;
    const words = told(turn)
      .map(({ message }) => message)
      .join(' ');
    const { status, revision, fields } = world.state.settings;
    hold(
      JSON.stringify(fields) === JSON.stringify(before.settings.fields) ||
        words.includes('The field'),
      'a changed field is told',
    );
    hold(
      status === before.settings.status || words.includes('status changes'),
      'a new status is told',
    );
    for (const old of before.phases) {
      const phase = world.phase(old.name);
      for (const key of ['opens', 'closes', 'revealAt'] as const) {
        const isTold = words.includes(`to ${phase[key]?.toISOString() ?? 'none'}`);
        hold(Number(old[key]) === Number(phase[key]) || isTold, 'a new date is told');
      }
      hold(
        old.liveVersion === phase.liveVersion || words.includes('live version changes'),
        'a new live version is told',
      );
      if (step.type === 'push' && !step.edit.labels && !step.edit.track) {
        hold(old.liveVersion === phase.liveVersion, 'a push of the same labels undoes no switch');
      }
    }
    if (step.type !== 'push') return;
    hold(
      step.edit.status || status === before.settings.status,
      'a push undoes no change of the rules',
    );
    hold(!step.isStale || revision === before.settings.revision, 'a stale push changes nothing');
  },

  'anonymous stays anonymous'({ world }) {
    if (world.state.settings.status === 'archived') return;
    const isNamed = (entry) => !isAnonymous(entry, world.now);
    for (const phase of world.state.phases) {
      const query = { phase: phase.name, track: tracksOf(world, phase)[0], kind: 'open' } as const;
      const named = world.rows({ ...query, all: true })?.filter(isNamed) ?? [];
      const best = named.filter(
        (one, at) =>
          one.isBaseline ||
          !named.slice(0, at).some((other) => other.teamId === one.teamId && !other.isBaseline),
      );
      const shown = world.rows(query)?.filter(isNamed) ?? [];
      hold(
        shown.length === best.length && best.every((one) => shown.includes(one)),
        'the named rows are as they would be without the anonymous ones',
      );
    }
  },

  'the log is true'(turn) {
    const { world, before, decision, step } = turn;
    const actions = newEvents(turn).map(({ action }) => action);
    const refusals = actions.filter((action) => action.endsWith('-refused'));
    const isRefused = decision?.isAllowed === false;
    hold(refusals.length === (isRefused ? actions.length : 0), 'only a refusal is logged as one');
    if (['push', 'switch', 'reveal'].includes(step.type) && isRefused) {
      hold(refusals.length === 1, 'a refusal is logged');
    }
    for (const old of before.phases) {
      const logged = newEvents(turn).filter(
        ({ action, details }: any) => action === 'revealed' && details.phase === old.name,
      );
      const { reveals, feedback } = world.phase(old.name);
      hold(
        feedback !== old.feedback || reveals - old.reveals === logged.length,
        'each reveal is logged once',
      );
    }
    for (const { details } of newEvents(turn) as any[]) {
      hold(!details.team || details.teamName || details.teamNamesake, 'a team is logged by name');
    }
  },
};
