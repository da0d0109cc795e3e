import { isPublic, type EventData, type EventType, type Happening } from '@holdout/rules';
import { Any, type EntityManager } from 'typeorm';
import { BenchmarkEvent } from '../entities/index.js';
import { entriesOfEvents, type ToldEntry } from './told-entries.js';
import { wordEvent, type Wording } from './word-event.js';

/** An event, with only what a visitor could read at the time of telling. */
export interface ToldEvent extends Wording {
  id: string;
  type: EventType;
  /** ISO 8601. */
  at: string;
  editedAt: string | null;
  benchmark: { slug: string; title: string };
  phase: string | null;
  entry: ToldEntry | null;
  data: EventData[EventType];
  /** Of the site's page about it. */
  path: string;
}

export interface Audience {
  /** The caller has checked that the reader may see the benchmark, so it need not be public. */
  seesBenchmark?: boolean;
}

/**
 * The events with these ids, in that order, as they may be told now. One that a visitor could not
 * know of is left out. News, feeds, mail and webhooks all get their events from here.
 */
export async function tellEvents(
  manager: EntityManager,
  ids: string[],
  { seesBenchmark = false }: Audience = {},
): Promise<ToldEvent[]> {
  const events = await manager.find(BenchmarkEvent, {
    where: { id: Any(ids) },
    relations: { benchmark: true, phase: true },
  });
  const entryOf = await entriesOfEvents(manager, events);
  const byId = new Map(events.map((event) => [event.id, event]));
  return ids.flatMap((id): ToldEvent[] => {
    const event = byId.get(id);
    if (!event || !(seesBenchmark || isPublic(event.benchmark))) return [];
    const entry = entryOf(event);
    if (event.submissionId && !entry) return [];
    const { type, data, benchmark } = event;
    const phase = event.phase?.name ?? null;
    return [
      {
        id,
        type,
        at: event.at.toISOString(),
        editedAt: event.editedAt?.toISOString() ?? null,
        benchmark: { slug: benchmark.slug, title: benchmark.title },
        phase,
        entry,
        data,
        ...wordEvent({ type, data } as Happening, phase ?? '', entry),
        path: pathOf(event, entry),
      },
    ];
  });
}

function pathOf({ type, benchmark, phase }: BenchmarkEvent, entry: ToldEntry | null): string {
  if (entry) return `/entries/${entry.id}`;
  const board = `/benchmarks/${benchmark.slug}`;
  return phase && type.startsWith('phase.')
    ? `${board}?phase=${encodeURIComponent(phase.name)}`
    : `${board}/news`;
}
