import { packTree } from '@holdout/formats';
import type { Manifest } from '../model/index.js';
import { typeOf } from '../task-types/registry.js';
import { namedFiles, namedSample } from './named-sample.js';

/** A zip of placeholders that is valid for every track. The same manifest gives the same bytes. */
export function sampleSubmission({ seeds, tasks }: Manifest): Promise<Buffer> {
  const named = namedFiles(tasks);
  // A program that lists a named file reads that one, and needs none of its own.
  const others = tasks.filter(
    (task) => !task.predictions && !named.some(({ programs }) => programs.includes(task)),
  );
  const files = [
    ...named.map((file) => ({ path: file.path, text: namedSample(file) })),
    ...others.map((task) => {
      const { name, extension, text } = typeOf(task).sample(task);
      const path = name === undefined ? `${task.name}.${extension}` : `${task.name}/${name}`;
      return { path, text };
    }),
  ];
  // An organiser's own format has its files at the top of the archive.
  const isFlat = seeds === 1 && others.length === 0;
  return packTree(
    files.flatMap(({ path, text }) => {
      const bytes = Buffer.from(text);
      return Array.from({ length: seeds }, (_, at) => ({
        path: isFlat ? path : `seed-${at + 1}/${path}`,
        bytes,
      }));
    }),
  );
}
