import type { SharedTask } from './shared-task.js';

export interface FeedItem {
  id: string;
  type: string;
  title: string;
  text: string;
  published: string;
  /** Of the entry that it links to, if it does. */
  entryId?: string;
}

const unescaped = (text: string) =>
  text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));

/** The items of a benchmark's feed, oldest first, as a visitor gets them. Null if it has no feed. */
export async function feedOf(task: SharedTask): Promise<FeedItem[] | null> {
  const { status, text: xml } = await task.call(undefined, 'GET', 'feed.atom');
  if (status === 404) return null;
  expect(status).toBe(200);
  return [...xml.matchAll(/<entry>.*?<\/entry>/gs)].toReversed().map(([entry]) => {
    const inside = (name: string) => unescaped(new RegExp(`<${name}>([^<]*)`).exec(entry)![1]);
    return {
      id: inside('id').replace('urn:uuid:', ''),
      type: /term="(.*?)"/.exec(entry)![1],
      title: inside('title'),
      text: inside('content'),
      published: inside('published'),
      entryId: /\/entries\/([\w-]+)"/.exec(entry)?.[1],
    };
  });
}
