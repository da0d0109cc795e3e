import type { Feedback, Part } from './policy.js';
import type { Declared } from './declared.js';
import type { Answers, Field } from './fields.js';

// The state of a benchmark, as plain data. Fields have the names of the columns that store them,
// except the `readonly` ones, which the server derives when it loads the state.

export const BENCHMARK_STATUSES = ['draft', 'published', 'archived'] as const;
export const VISIBILITIES = ['public', 'invitation'] as const;

export interface Download {
  name: string;
  blob: string;
  bytes: number;
}

/** A Markdown file of the organiser's. Its name is in its address. */
export interface Page extends Download {
  title: string;
  /** Its file's name without the folders, by which other pages link to it. */
  file: string;
}

export interface Settings {
  title: string;
  description: string;
  canary: string;
  fields: Field[];
  downloads: Download[];
  /** The names of the downloads that are not served, because they hold labels that are sealed. */
  withheldDownloads: string[];
  pages: Page[];
  status: (typeof BENCHMARK_STATUSES)[number];
  visibility: (typeof VISIBILITIES)[number];
  maxTeamSize: number | null;
  teamsLocked: boolean;
  terms: string | null;
  /** Raised by each push of another definition or other files. 0 before the first. */
  revision: number;
}

/** Whether anyone may see the benchmark. */
export const isPublic = ({ status, visibility, revision }: Settings): boolean =>
  revision > 0 && status !== 'draft' && visibility === 'public';

export type Quota = Partial<Record<'perDay' | 'perMonth' | 'total', number>>;

export const RECURRENCES = ['month', 'week'] as const;
export type Recurrence = (typeof RECURRENCES)[number];

/** What the definition says of a phase. */
export interface PhaseSettings {
  name: string;
  feedback: Feedback;
  quota: Quota;
  opens: Date | null;
  closes: Date | null;
  final: 'last' | 'best';
  revealAt: Date | null;
  /** The schedule. A phase that has one has no `revealAt`. */
  revealEvery: Recurrence | null;
  revealEntries: 'final' | 'all';
  ceiling: number | null;
  inputsPublished: string | null;
}

export type PhaseStatus = 'upcoming' | 'open' | 'closed';

export interface PhaseState extends PhaseSettings {
  id: string;
  position: number;
  /** The status that people were last told of. Another one is an event. */
  toldStatus: PhaseStatus;
  liveVersion: number;
  /** The version that the latest push gave. It differs from the live one before a switch. */
  pushedVersion: number;
  /** The highest number given out. A purged version's is not used again. */
  lastVersion: number;
  reveals: number;
  /**
   * For each reveal, the time up to which it took entries. Null for one whose final entries were
   * not kept: 0.1.0 kept those of the latest alone.
   */
  revealTimes: (Date | null)[];
  /** The end of the schedule's first period that is not revealed yet. Null if no schedule runs. */
  periodEnd: Date | null;
  /** The latest reveal, also one that found nothing new, covers the entries received up to this time. */
  revealedAt: Date | null;
  /** The version on which revealed scores were last shown. */
  revealedVersion: number | null;
  /** When the phase was first revealed after its deadline. What arrives later is late. */
  settledAt: Date | null;
  /** The value of `revealAt` that the clock has acted on, or was told to skip. */
  handledRevealAt: Date | null;
  /** When an action left a `revealAt` that had passed with nothing to wait for. It fell due then. */
  madeDueAt: Date | null;
}

export interface VersionState {
  id: string;
  phaseId: string;
  version: number;
  /** Names the encoded test set. Equal labels and scoring rules give an equal name. */
  blob: string;
  tracks: { name: string; tasks: string[] }[];
  readonly taskNames: string[];
  hasBeenLive: boolean;
  /** The parts of its scores that are not shown, because another phase seals the same labels. */
  withheld: Part[];
}

/** A sign that a test set or a download holds the labels of one task of a test set. */
export interface LabelMatch {
  task: string;
  /** The task or the column that holds them. */
  where: string;
  /** False if no row is public there and private in `task`. */
  showsPrivateRows: boolean;
}

/** What the worker found when it looked for the labels of the blob `hidden` in the blob `shown`. */
export interface Comparison {
  shown: string;
  hidden: string;
  matches: LabelMatch[];
}

export interface TeamState {
  id: string;
  name: string;
  /** The user whose name it bears, until it is given one of its own. */
  namesakeId: string | null;
  alias: string | null;
  codeHash: string | null;
  codeExpiresAt: Date | null;
  memberIds: string[];
}

export interface GrantState {
  teamId: string;
  phaseId: string;
  extraQuota: number;
  closes: Date | null;
}

export interface EntryState {
  id: string;
  phaseId: string;
  readonly trackName: string;
  teamId: string;
  userId: string;
  /** The team's members at receipt. */
  memberIds: string[];
  receivedAt: Date;
  idempotencyKey: string | null;
  /** Equal for equal files. It is needed only where a submission's key is sent again. */
  readonly upload?: string;
  dryRun: boolean;
  isBaseline: boolean;
  name: string;
  declared: Declared;
  answers: Answers;
  isPublic: boolean;
  anonymousUntil: Date | null;
  /** On a live board, it competes with its team's anonymous entries and not with the named ones. */
  ranksApart: boolean;
  /** The name that its team had in a final ranking, if the team has been renamed since. */
  recordedTeamName: string | null;
  /** Its team's members in a final ranking, if someone has joined or left since. */
  recordedMemberIds: string[] | null;
  withdrawnAt: Date | null;
  disqualifiedFor: string | null;
  chosenAt: Date | null;
  /** The number of the first reveal that released its sealed scores. */
  revealedIn: number | null;
  /** It stands for its team on the revealed board or, if disqualified, may when it is reinstated. */
  revealedAsFinal: boolean;
  /** The numbers of the reveals at which it stood on the board as final. */
  finalIn: number[];
  /** Of its evaluations. `unscored` is rejected, failed, cancelled, or a finished dry run. */
  status: 'waiting' | 'scored' | 'unscored';
  /**
   * Its score on the live version, signed so that higher is better, or null if it has none. It is
   * the open score as shown, or the sealed one where the policy has no other.
   */
  readonly merit: number | null;
}

/** `teams` and `entries` may leave out what an action does not concern. The rest is whole. */
export interface State {
  settings: Settings;
  /** In the definition's order. */
  phases: PhaseState[];
  versions: VersionState[];
  comparisons: Comparison[];
  grants: GrantState[];
  teams: TeamState[];
  /** In order of receipt. */
  entries: EntryState[];
}

/** The state of a benchmark before its first push. */
export const emptyState = (): State => ({
  settings: {
    title: '',
    description: '',
    canary: '',
    fields: [],
    downloads: [],
    withheldDownloads: [],
    pages: [],
    status: 'published',
    visibility: 'public',
    maxTeamSize: null,
    teamsLocked: false,
    terms: null,
    revision: 0,
  },
  phases: [],
  versions: [],
  comparisons: [],
  grants: [],
  teams: [],
  entries: [],
});
