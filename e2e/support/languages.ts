/** Ten rows of a language, of which the first `right` have the gold label. */
export function answers(language: string, right: number) {
  const label = (row: number) => ((row % 2 === 0) === row < right ? 'cat' : 'dog');
  const rows = Array.from({ length: 10 }, (_, row) => `${language}-${row},${label(row)}\n`);
  return `id,label\n${rows.join('')}`;
}

/** A benchmark with a task and a track for each language. */
export function languages(slug: string, each: string[], keys: object = {}) {
  const task = { type: 'classification', labels: ['cat', 'dog'], metrics: ['accuracy'] };
  const tasks = [{ each, ...task, gold: 'gold/{each}.csv' }];
  return {
    definition: { slug, title: 'Languages', feedback: 'full', tracks: 'per-task', tasks, ...keys },
    gold: Object.fromEntries(each.map((name) => [`gold/${name}.csv`, answers(name, 10)])),
  };
}
