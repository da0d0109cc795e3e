import type { Limits } from '../limits.js';
import { InputError } from '../problems/problem.js';
import { counted } from '../problems/wording.js';
import type { Source } from '../source.js';
import { Budget } from './budget.js';
import type { Bundle } from './bundle.js';
import { openFile } from './open.js';
import { refusal } from './refusals.js';

/** Telling tasks from paths takes time for each character, and with the square of a path's depth. */
const MAX_CHARACTERS = 250_000;
const MAX_FOLDERS = 32;

const unread = (): Promise<Buffer> => Promise.reject(new Error('A listed file has no content'));

/**
 * The names that `openUploads` would give, at less cost, and with no content. A zip's members stay packed.
 * What must be unpacked to be listed, a gzip or an inner archive, may take no more room than an upload.
 */
export async function listUploads(sources: Source[], limits: Limits): Promise<Bundle[]> {
  const unpackedBytes = Math.min(limits.unpackedBytes, limits.uploadBytes);
  const budget = new Budget({ ...limits, unpackedBytes }, { namesOnly: true });
  const bundles: Bundle[] = [];
  for (const source of sources) {
    const { name, members } = await openFile(source, budget).catch((error: unknown) => {
      if (!(error instanceof InputError) || error.problems[0].code !== 'unpacked-size-limit')
        throw error;
      const message =
        'This unpacks to more than an upload may hold (uploadBytes), which is too much to look ' +
        'through for tracks. Send one zip with no archives inside, or one track at a time.';
      throw refusal('unpacked-size-limit', source.name, message);
    });
    bundles.push({ name, members: members.map((member) => ({ name: member.name, read: unread })) });
  }
  checkPaths(bundles);
  return bundles;
}

function checkPaths(bundles: Bundle[]): void {
  let characters = 0;
  for (const { name, members } of bundles) {
    for (const member of members) {
      const path = member.name === name ? name : `${name}/${member.name}`;
      characters += path.length;
      if (characters <= MAX_CHARACTERS && path.split('/').length <= MAX_FOLDERS + 2) continue;
      const message =
        `The paths are too long to look through for tracks: the limit is ${counted(MAX_CHARACTERS, 'character')} ` +
        `in all, and ${MAX_FOLDERS} folders in one. Pack only the prediction files.`;
      throw refusal('name-length-limit', name, message);
    }
  }
}
