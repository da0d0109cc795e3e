import { feedOf } from '../feed.js';
import { normaliser } from '../normaliser.js';
import { eventually } from '../processes.js';
import type { Mirror } from './mirror.js';

/**
 * All that a benchmark has told by webhook, feed and news, oldest first. Read its boards before,
 * since that waits for their ranking, which finds the leaders.
 */
export async function hear({ task, stage }: Mirror) {
  // A payload is worded when it is sent, so none may be left for the next step.
  const isAllSent = async () => (await task.read('/webhooks')).webhooks[0].waiting === 0;
  const [feed, { news }] = await Promise.all([
    feedOf(task),
    task.read('news?limit=1000'),
    eventually(isAllSent),
  ]);
  const posts = stage.receiver.posts.filter(({ body }) => body.data.benchmark.slug === task.slug);
  return { posts: posts.map(({ body }) => body), feed, news: (news as any[]).toReversed() };
}

export type Heard = Awaited<ReturnType<typeof hear>>;

/** With ids and times made alike. */
export const comparable = (heard: Heard) => JSON.parse(normaliser()(JSON.stringify(heard)));
