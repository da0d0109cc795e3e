import { Refusal, type Admission, type Consequence, type LogEvent } from '../model/outcome.js';
import type { State, TeamState } from '../model/state.js';

export interface Actor {
  /** Null for the server itself. */
  id: string | null;
  name: string;
  isOrganiser: boolean;
}

/** The actor of what the clock or the worker starts. */
export const SERVER: Actor = { id: null, name: 'The server', isOrganiser: true };

export const copies = <Row>(rows: Row[]): Row[] => rows.map((row) => ({ ...row }));

/** An action in progress. It changes a copy of the state, which a refusal throws away. */
export class Draft {
  readonly state: State;
  readonly consequences: Consequence[] = [];
  readonly events: LogEvent[] = [];
  /** The id of the entry that a submission made or repeated. */
  entryId?: string;
  admission?: Admission;

  constructor(
    readonly before: State,
    readonly actor: Actor,
    readonly now: Date,
  ) {
    this.state = {
      settings: { ...before.settings },
      phases: copies(before.phases),
      versions: copies(before.versions),
      comparisons: before.comparisons,
      grants: copies(before.grants),
      teams: before.teams.map((team) => ({ ...team, memberIds: [...team.memberIds] })),
      entries: copies(before.entries),
    };
  }

  /** The actor's id, for an action that only a user can take. */
  get userId(): string {
    if (this.actor.id === null) throw new Refusal('forbidden', 'Only a user may do this.');
    return this.actor.id;
  }

  requireOrganiser(): void {
    if (!this.actor.isOrganiser) throw new Refusal('forbidden', 'Only its organisers may do this.');
  }

  tell(severity: Consequence['severity'], code: string, message: string): void {
    if (this.consequences.some((told) => told.message === message)) return;
    this.consequences.push({ severity, code, message });
  }

  log(action: string, details: object, userId?: string): void {
    this.events.push({ action, details, userId });
  }
}

/**
 * A team in a line of the log, with its name. The log cannot be edited and a user can be erased,
 * so a team that bears a user's name is logged by that user's id, and named when the log is read.
 */
export function loggedTeam({ id, name, namesakeId }: TeamState, key = 'team'): object {
  return {
    [key]: id,
    ...(namesakeId ? { [`${key}Namesake`]: namesakeId } : { [`${key}Name`]: name }),
  };
}

export const recordRefusal = (what: string): Refusal =>
  new Refusal(
    'final-ranking',
    `This would change ${what}, which is a record now. Ask an organiser. You can still make an ` +
      'entry anonymous, and change its description, links and text fields.',
  );
