import { buffer } from 'node:stream/consumers';
import { typeOf } from '../task-types/registry.js';
import type { Manifest } from '../test-set/manifest.js';

/** A zip holds local time, so this gives the same bytes in every zone. */
const UNDATED = { mtime: new Date(2000, 0, 1), forceDosTimestamp: true };

/** A zip of placeholders that is valid for every track. The same manifest gives the same bytes. */
export async function sampleSubmission({ seeds, tasks }: Manifest): Promise<Buffer> {
  const { ZipFile } = await import('yazl');
  const zip = new ZipFile();
  for (const task of tasks) {
    const { extension, text } = typeOf(task).sample(task);
    const bytes = Buffer.from(text);
    for (let seed = 1; seed <= seeds; seed++) {
      zip.addBuffer(bytes, `seed-${seed}/${task.name}.${extension}`, UNDATED);
    }
  }
  zip.end();
  return buffer(zip.outputStream);
}
