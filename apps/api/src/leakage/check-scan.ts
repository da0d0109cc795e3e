import { SCAN_REASONS, type CorpusScan } from '@holdout/backend';
import { idOf, type Manifest } from '@holdout/benchmark';
import { quote, quoteSome } from '@holdout/formats';
import { ApiError } from '../platform/http/api-error.js';

const FIX = 'Scan with the files that this version was pushed with.';

/** A scan's flags without repeats, if each is of an example in the manifest. */
export function checkScan(sent: CorpusScan['tasks'], manifest: Manifest): CorpusScan['tasks'] {
  return sent.map((flagged, at) => {
    const { name } = flagged;
    const task = manifest.tasks.find((one) => one.name === name);
    if (!task) throw new ApiError(422, 'unknown-task', `There is no task ${quote(name)}. ${FIX}`);
    if (sent.findIndex((one) => one.name === name) < at) {
      throw new ApiError(400, 'invalid-request', `Send the task ${quote(name)} only once.`);
    }
    const known = new Set(Array.from({ length: task.size }, (_, row) => idOf(task, row)));
    const [overlap, contaminated, possible] = SCAN_REASONS.map((reason) => {
      const ids = [...new Set(flagged[reason])];
      const strays = ids.filter((id) => !known.has(id));
      if (strays.length === 0) return ids;
      throw new ApiError(
        422,
        'unknown-id',
        `${name} has no example ${quoteSome(strays, 3)}. ${FIX}`,
      );
    });
    return { name, overlap, contaminated, possible };
  });
}
