export interface Notice {
  /** Stable, for scripts. */
  code: string;
  message: string;
}

export interface Consequence extends Notice {
  /** A `change` is what was asked for. The other two should be shown before the action is taken. */
  severity: 'change' | 'warning' | 'irreversible';
}

/** A line for the audit log. `details` may hold no user's name or address, and no label. */
export interface LogEvent {
  action: string;
  /** The user whom it was done to. */
  userId?: string;
  details: object;
}

/** Why an action is not allowed. The message names the cause and the fix. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly extras: {
      /** When a spent quota comes back; null if it never does. */
      resetsAt?: string | null;
      /** All the reasons, where there are several. */
      problems?: Notice[];
      /** The same, for a form: each message continues the name of its field. */
      fields?: { name: string; message: string }[];
    } = {},
  ) {
    super(message);
  }

  get problems(): Notice[] {
    return this.extras.problems ?? [{ code: this.code, message: this.message }];
  }
}

/** What became of an upload to all tracks. */
export interface Admission {
  phaseId: string;
  /** The entries that it made or repeated, in the order of their tracks. */
  entryIds: string[];
  refused: { track: string; refusal: Refusal }[];
}

export const warningsIn = (consequences: Consequence[]): Notice[] =>
  consequences
    .filter(({ severity }) => severity !== 'change')
    .map(({ code, message }) => ({ code, message }));
