import { packTree } from '@holdout/formats';
import type { Manifest } from '../model/index.js';
import { typeOf } from '../task-types/registry.js';
import { namedFiles, namedSample } from './named-sample.js';
import { sampleBytes } from './sample-bytes.js';

/** A zip of placeholders that is valid for every track. The same manifest gives the same bytes. */
export async function sampleSubmission({ seeds, tasks }: Manifest): Promise<Buffer> {
  const named = namedFiles(tasks);
  // A program that lists a named file reads that one, and needs none of its own.
  const others = tasks.filter(
    (task) => !task.predictions && !named.some(({ programs }) => programs.includes(task)),
  );
  const files = [
    ...named.map((file) => ({ path: file.path, content: namedSample(file) })),
    ...others.map((task) => {
      const { name, extension, ...content } = typeOf(task).sample(task);
      const path = name === undefined ? `${task.name}.${extension}` : `${task.name}/${name}`;
      return { path, content };
    }),
  ];
  // An organiser's own format has its files at the top of the archive.
  const isFlat = seeds === 1 && others.length === 0;
  const members = [];
  for (const { path, content } of files) {
    const bytes = await sampleBytes(path, content);
    for (let seed = 1; seed <= seeds; seed++) {
      members.push({ path: isFlat ? path : `seed-${seed}/${path}`, bytes });
    }
  }
  return packTree(members);
}
