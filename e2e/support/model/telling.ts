import type { Heard } from './hear.js';
import type { Observed } from './observe.js';
import { liveBoard, phaseIn, type Turn } from './promises.js';

// The promises again, for webhooks, the feed and the news. What a step should have told is worked
// out from what the other routes said before and after it, without the rules' help.

const NEWS = ['deadline.moved', 'version.switched', 'phase.revealed'];
const isNews = (event: string) => NEWS.includes(event.split(' ')[0]);
const isDraft = ({ benchmark }: Observed) => benchmark.status === 'draft';
const isShown = (entry?: any) =>
  entry !== undefined && !(entry.private || entry.withdrawn || entry.disqualified || entry.late);

function eventsOfPhase({ before, after, step }: Turn, { name }: { name: string }) {
  const [old, now] = [phaseIn(before, name), phaseIn(after, name)];
  const was = isDraft(before) ? 'upcoming' : old.state;
  const isPassed = step.type === 'wait' && was === 'upcoming' && now.state === 'closed';
  const opens = isPassed || (was !== 'open' && now.state === 'open');
  const datesOf = ({ opens, closes, reveal }) => [opens, closes, reveal.at, reveal.every].join();
  const hasMoved = datesOf(old) !== datesOf(now);
  const counts = {
    'phase.opened': opens && after.benchmark.status !== 'archived',
    'phase.closed': isPassed || (was === 'open' && now.state !== 'open'),
    'deadline.moved': hasMoved && !isDraft(before),
    'version.switched': step.type === 'switch' && old.version !== now.version,
    'phase.revealed': Math.max(now.reveal.count - old.reveal.count, 0),
  };
  return Object.entries(counts).flatMap(([type, count]) =>
    Array<string>(Number(count)).fill(`${type} ${name}`),
  );
}

function newLeader({ after, history }: Turn, { name }: { name: string }) {
  const board = liveBoard(after, name, 'best');
  if (!board || board.sealed) return [];
  const rows = board.entries.filter(({ baseline }) => !baseline);
  const top = rows.filter(({ rank }) => rank === rows[0].rank).map((row) => row.submissionId);
  const key = `${name} ${board.address.track}`;
  if (top.includes(history.leaders.get(key))) return [];
  history.leaders.set(key, top[0]);
  return top.slice(0, 1).map((id) => `leader.changed ${id}`);
}

/** Each event of the step, as its type with its phase or entry. Call it once for each step. */
export function eventsDue(turn: Turn): string[] {
  const { before, after, history } = turn;
  const { phases } = after.benchmark;
  const leaders = phases.flatMap((phase) => newLeader(turn, phase));
  if (isDraft(after)) return [];
  const scored = after.entries
    .filter((entry, at) => isShown(entry) && !isShown(before.entries[at]))
    .filter(({ id }) => !history.toldOf.has(id) && history.toldOf.add(id))
    .map(({ id }) => `entry.scored ${id}`);
  return [...phases.flatMap((phase) => eventsOfPhase(turn, phase)), ...scored, ...leaders];
}

export interface Telling extends Turn {
  due: string[];
  /** Before the step. */
  earlier: Heard;
  heard: Heard;
}

const newPosts = ({ earlier, heard }: Telling) => heard.posts.slice(earlier.posts.length);
const entryIn = ({ after }: Turn, id: string) => after.entries.find((one) => one.id === id);

/** What the feed and the step's posts say of entries. */
const mentions = (telling: Telling) =>
  [
    ...newPosts(telling).map((post) => ({ id: post.data.entry?.id, said: post })),
    ...(telling.heard.feed ?? []).map((item) => ({ id: item.entryId, said: item })),
  ].filter(({ id }) => id);

export const PROMISES_OF_TELLING: Record<string, (telling: Telling) => void> = {
  'sealed stays sealed, in a webhook'(telling) {
    for (const { type, data } of newPosts(telling).filter((post) => post.data.entry)) {
      const { id, score } = data.entry;
      const { policy } = phaseIn(telling.after, data.phase);
      const board = liveBoard(telling.after, data.phase, 'all');
      const row = board.entries.find(({ submissionId }) => submissionId === id);
      if (type === 'entry.scored' && !policy.live) expect(score).toBeNull();
      else if (type === 'leader.changed' || (row && score?.basis === board.basis))
        expect([score.basis, score.value]).toEqual([board.basis, row.score.median]);
      else if (score) expect([score.basis, board.withheld]).toEqual(['public', false]);
    }
  },

  'anonymous stays anonymous, and hidden hidden, in a webhook and the feed'(telling) {
    for (const { id, said } of mentions(telling)) {
      const entry = entryIn(telling, id);
      expect([said, isShown(entry)]).toEqual([said, true]);
      const words = JSON.stringify(said);
      expect(words).toContain(`(${entry.shownAs})`);
      if (entry.anonymous && !entry.baseline)
        expect(words).not.toMatch(new RegExp(`${entry.team.id}|\\b${entry.team.name}\\b`));
    }
  },

  'each event is told once'(telling) {
    const { due, earlier, heard } = telling;
    const posted = newPosts(telling).map(
      ({ type, data }) => `${type} ${data.entry?.id ?? data.phase}`,
    );
    const forWebhooks = due.filter((one) => !isNews(one) || one.startsWith('phase.'));
    expect(posted.sort()).toEqual(forWebhooks.sort());
    expect(new Set(heard.posts.map(({ data }) => data.id)).size).toBe(heard.posts.length);

    expect(heard.news.slice(0, earlier.news.length)).toEqual(earlier.news);
    const news = heard.news.slice(earlier.news.length).map(({ type, phase }) => `${type} ${phase}`);
    expect(news.sort()).toEqual(due.filter(isNews).sort());
  },

  'the feed has the news and the leaders'(telling) {
    const { feed, news } = telling.heard;
    expect(feed === null).toBe(isDraft(telling.after));
    if (!feed) return;
    const ids = (items: { id: string }[]) => items.map(({ id }) => id);
    expect(ids(feed.filter(({ type }) => isNews(type)))).toEqual(ids(news.slice(-25)));
    const leaders = newPosts(telling).filter(({ type }) => type === 'leader.changed');
    expect(ids(feed)).toEqual(expect.arrayContaining(ids(leaders.map(({ data }) => data))));
  },
};
