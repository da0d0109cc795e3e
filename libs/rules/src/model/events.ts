import type { PhaseState } from './state.js';

/** A date before and after a push, in ISO 8601. Null is no date. */
export interface Move {
  from: string | null;
  to: string | null;
}

/**
 * What is stored with each type of event. It is never a score, or the name of an entry or a team:
 * those are looked up when the event is told, and shown only if a visitor may read them then.
 */
export interface EventData {
  'entry.scored': { version: number };
  'leader.changed': { version: number; kind: 'open' | 'revealed'; isBehindBaseline: boolean };
  'phase.opened': { closes: string | null };
  'phase.closed': Record<string, never>;
  /** `number` counts the phase's reveals. */
  'phase.revealed': { number: number };
  'deadline.moved': {
    opens?: Move;
    closes?: Move;
    revealAt?: Move;
    /** The phase's new schedule of reveals. Null is none. */
    revealEvery?: PhaseState['revealEvery'];
  };
  /** A correction: another version of the test set went live. */
  'version.switched': { from: number; to: number };
  /** `body` is Markdown. */
  announcement: { title: string; body: string };
}

export type EventType = keyof EventData;

/** Something that happened in a benchmark, of which people may be told. */
export type Happening = {
  [Type in EventType]: { type: Type; data: EventData[Type] };
}[EventType] & {
  phaseId?: string;
  submissionId?: string;
  /** Names what can happen to an entry only once. */
  key?: string;
  /** When it happened, if not just now. */
  at?: Date;
};

export const entryScored = (
  entry: { id: string; phaseId: string },
  version: number,
): Happening => ({
  type: 'entry.scored',
  phaseId: entry.phaseId,
  submissionId: entry.id,
  key: 'scored',
  data: { version },
});

export const NEWS_TYPES = [
  'announcement',
  'deadline.moved',
  'version.switched',
  'phase.revealed',
] as const satisfies EventType[];

export const WEBHOOK_TYPES = [
  'entry.scored',
  'leader.changed',
  'phase.revealed',
  'phase.opened',
  'phase.closed',
] as const satisfies EventType[];
