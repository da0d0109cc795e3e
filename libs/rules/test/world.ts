import {
  asOfReveal,
  boardKindsOf,
  decide,
  competitorOf,
  emptyState,
  isListed,
  liveVersionOf,
  partsOf,
  revealDue,
  SERVER,
  shownFinals,
  standsOn,
  viewOf,
  type Action,
  type BoardKind,
  type Decision,
  type EntryState,
  type LogEvent,
  type PhaseSettings,
  type Push,
  type VersionState,
} from '@holdout/rules';

export const HOUR = 3_600_000;
const START = Date.UTC(2027, 2, 1);

/** This many hours after the world began. */
export const at = (hours: number) => new Date(START + hours * HOUR);

export interface PhaseSpec extends Partial<PhaseSettings> {
  name: string;
  /** A letter names a set of labels, and a digit after it a correction of them. */
  labels?: string;
}

export interface Definition extends Partial<Push['access']> {
  title?: string;
  fields?: Push['fields'];
  phases: PhaseSpec[];
  tracks?: VersionState['tracks'];
  /** Each holds the labels that its name starts with. */
  downloads?: string[];
}

export const ORGANISERS = ['chair', 'colleague'];

/** A benchmark that lives in memory: the rules, and in place of the server a clock and a scorer. */
export class World {
  state = emptyState();
  now = at(0);
  readonly log: (LogEvent & { actor: string | null })[] = [];
  private readonly skills = new Map<string, number>();
  private lastPush?: { userId: string; definition: Definition };
  private ids = 0;

  /** `luck` adds to an entry's skill on sealed rows. Worlds with other luck differ in sealed labels. */
  constructor(private readonly luck: (skill: number) => number = () => 0) {}

  id() {
    return `id${++this.ids}`;
  }

  /** Asks the rules, and keeps what comes of it. A null user is the server. */
  act(user: string | null, action: Action): Decision {
    const actor = user ? { id: user, name: user, isOrganiser: ORGANISERS.includes(user) } : SERVER;
    // No two things happen in the same millisecond.
    this.now = new Date(this.now.getTime() + 1);
    const decision = decide(this.state, actor, action, this.now);
    this.log.push(...decision.events.map((event) => ({ ...event, actor: user })));
    if (decision.isAllowed) this.state = decision.state;
    this.rescore();
    return decision;
  }

  push(definition: Definition, { user = 'chair', basedOn = undefined as number | undefined } = {}) {
    const { title = 'Title', status, visibility, downloads = [] } = definition;
    const tracks = definition.tracks ?? [{ name: 'main', tasks: ['T'] }];
    const phases = definition.phases.map(({ labels = 'A', ...written }) => ({
      settings: {
        ...PHASE,
        final: written.feedback === 'blind' ? 'last' : 'best',
        ...written,
      } as const,
      testSet: { blob: labels, tracks, taskNames: ['T'] },
      newPhaseId: this.id(),
      newVersionId: this.id(),
    }));
    this.compare([...phases.map(({ testSet }) => testSet.blob), ...downloads]);
    const files = downloads.map((name) => ({ name, blob: name, bytes: 1 }));
    const last = this.lastPush;
    const decision = this.act(user, {
      ...{ type: 'push', importId: this.id(), receivedAt: this.now, phases, basedOn },
      settings: { title, description: '', canary: '', downloads: files },
      fields: definition.fields,
      access: { status, visibility },
      previous: last && {
        userId: last.userId,
        access: last.definition,
        hasSameContent: JSON.stringify(last.definition) === JSON.stringify(definition),
      },
    });
    if (decision.isAllowed) this.lastPush = { userId: user, definition };
    return decision;
  }

  /** Sends an entry, and leaves it waiting. */
  send(user: string, name: string, skill: number, more: Record<string, any> = {}) {
    const { isPublic = true, anonymousUntil = null, answers = {}, ...rest } = more;
    const decision = this.act(user, {
      ...{ type: 'submit', newEntryId: this.id(), newTeamId: this.id(), startedAt: this.now },
      ...{ idempotencyKey: null, dryRun: false, isBaseline: false, ...rest },
      content: { name, isPublic, anonymousUntil, upload: String(skill), declared: {}, answers },
    });
    if (decision.isAllowed) this.skills.set(decision.entryId!, skill);
    return decision;
  }

  submit(...args: Parameters<World['send']>) {
    const decision = this.send(...args);
    this.score();
    return decision;
  }

  score() {
    for (const entry of this.state.entries) {
      if (entry.status === 'waiting') entry.status = entry.dryRun ? 'unscored' : 'scored';
    }
    this.rescore();
  }

  change(user: string, name: string, change: Record<string, any>) {
    return this.act(user, { type: 'changeEntry', entryId: this.entry(name).id, ...change });
  }

  withdraw(user: string, name: string) {
    return this.act(user, { type: 'withdraw', entryId: this.entry(name).id });
  }

  disqualify(name: string, reason: string | null = 'A copy') {
    return this.act('chair', { type: 'disqualify', entryId: this.entry(name).id, reason });
  }

  nameTeam(user: string, change: { name?: string; alias?: string | null }) {
    return this.act(user, { type: 'nameTeam', newTeamId: this.id(), ...change });
  }

  /** `user` joins the team of `host`. */
  join(user: string, host: string) {
    const codeHash = this.id();
    const codeExpiresAt = new Date(this.now.getTime() + HOUR);
    this.act(host, { type: 'invite', codeHash, codeExpiresAt, newTeamId: this.id() });
    return this.act(user, { type: 'join', codeHash });
  }

  grant(user: string, granted: { phase?: string; extraQuota?: number; closes?: Date | null }) {
    return this.act('chair', { type: 'grant', teamId: this.teamOf(user)?.id ?? '', ...granted });
  }

  /** As an organiser does: the request, the wait for scores, and the reveal. Returns the request's decision. */
  reveal(request: { phase?: string; entries?: 'final' | 'all' } = {}) {
    const asked = this.act('chair', { type: 'requestReveal', ...request });
    if (!asked.isAllowed) return asked;
    const { phase, entries } = asked.events[0].details as any;
    const action = {
      phaseId: this.phase(phase).id,
      entries,
      requestedAt: this.now,
      byClock: false,
    };
    this.score();
    this.act('chair', { type: 'reveal', ...action });
    return asked;
  }

  /** Moves the clock to this hour, and does what falls due. */
  wait(hours: number) {
    this.now = new Date(Math.max(at(hours).getTime(), this.now.getTime()));
    this.act(null, { type: 'tick' });
    for (const { id: phaseId, name, revealEntries: entries } of this.state.phases) {
      const due = revealDue(this.state, this.phase(name));
      if (!due || due >= this.now) continue;
      this.score();
      this.act(null, { type: 'reveal', phaseId, entries, requestedAt: this.now, byClock: true });
    }
  }

  phase(name = this.state.phases.at(-1)!.name) {
    return this.state.phases.find((phase) => phase.name === name)!;
  }

  entry(name: string) {
    return this.state.entries.find((entry) => entry.name === name)!;
  }

  teamOf(user: string) {
    return this.state.teams.find(({ memberIds }) => memberIds.includes(user));
  }

  finals() {
    return shownFinals(this.state).map(({ name }) => name);
  }

  /** The entries of a board in order of rank, or null if it is sealed. */
  rows({ phase: name, track = 'main', version, kind, all, reveal }: BoardQuery = {}) {
    const phase = this.phase(name);
    const shown = this.state.versions.find(
      (one) => one.phaseId === phase.id && one.version === (version ?? phase.liveVersion),
    )!;
    const wanted = kind ?? viewOf(phase, shown, phase.reveals > 0).kind;
    const basis = wanted === 'open' ? 'public' : 'private';
    const view = viewOf(phase, shown, phase.reveals > 0, kind && { basis });
    if (view.isSealed || !shown.hasBeenLive || !boardKindsOf(phase).includes(wanted)) return null;
    const ranked = this.state.entries
      .filter(
        (one) => one.phaseId === phase.id && one.trackName === track && one.status === 'scored',
      )
      .filter((one) => isListed(one) && standsOn(view.kind, phase, one))
      .sort((a, b) => this.scoreOf(b, view.part) - this.scoreOf(a, view.part));
    const then = reveal ? asOfReveal(reveal, ranked) : ranked;
    const competitors = then.map((entry) => competitorOf(view.kind, entry));
    const isFirst = (at: number) => competitors[at] && competitors.indexOf(competitors[at]) === at;
    const rows = then.filter((_, at) => all || isFirst(at));
    return reveal ? rows.map(({ id }) => ranked.find((one) => one.id === id)!) : rows;
  }

  /** A board as "entry by team". */
  board(query: BoardQuery = {}) {
    const teamName = ({ teamId, recordedTeamName }: EntryState) =>
      recordedTeamName ?? this.state.teams.find(({ id }) => id === teamId)!.name;
    return this.rows(query)?.map((entry) => `${entry.name} by ${teamName(entry)}`) ?? null;
  }

  private scoreOf({ id }: EntryState, part: string) {
    const skill = this.skills.get(id)!;
    return part === 'open' ? skill : skill + this.luck(skill);
  }

  private rescore() {
    for (const entry of this.state.entries) {
      const phase = this.state.phases.find(({ id }) => id === entry.phaseId)!;
      const fits = liveVersionOf(this.state, phase).tracks.some(
        ({ name }) => name === entry.trackName,
      );
      const merit =
        entry.status === 'scored' && fits ? this.scoreOf(entry, partsOf(phase)[0]) : null;
      Object.assign(entry, { merit });
    }
  }

  private compare(added: string[]) {
    const blobs = [...new Set([...this.state.comparisons.map(({ shown }) => shown), ...added])];
    const match = { task: 'T', where: 'T', showsPrivateRows: true };
    this.state.comparisons = blobs.flatMap((shown) =>
      blobs.map((hidden) => ({ shown, hidden, matches: shown[0] === hidden[0] ? [match] : [] })),
    );
  }
}

export interface BoardQuery {
  phase?: string;
  track?: string;
  version?: number;
  kind?: BoardKind;
  all?: boolean;
  /** As of the reveal with this number. */
  reveal?: number;
}

const PHASE = {
  feedback: 'full',
  quota: {},
  opens: null,
  closes: null,
  revealAt: null,
  revealEvery: null,
  revealEntries: 'final',
  ceiling: null,
  inputsPublished: null,
} as const;

/** The code of a refusal, or those of an allowed action's warnings. */
export const outcome = (decision: Decision) =>
  decision.isAllowed
    ? decision.consequences.filter(({ severity }) => severity !== 'change').map(({ code }) => code)
    : decision.refusal.code;

export function worldOf(...phases: PhaseSpec[]) {
  const world = new World();
  expect(world.push({ phases })).toMatchObject({ isAllowed: true });
  return world;
}
