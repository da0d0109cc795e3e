import { progress, report } from '../output.js';
import { rejection } from '../rejection.js';
import { connect } from '../remote/connect.js';
import { isUnfinished } from '../remote/retry.js';
import { finalSubmission, sendSubmission, type EntryOptions } from '../remote/send-submission.js';
import { renderSubmission } from '../render/submission.js';
import { uploadProgress } from '../render/upload-progress.js';

export async function run(
  slug: string,
  paths: string[],
  options: EntryOptions & { wait: boolean; details?: boolean },
): Promise<void> {
  const api = connect();
  const submission = await sendSubmission(api, slug, paths, options, uploadProgress()).then(
    (accepted) => {
      if (!options.wait) return accepted;
      progress(`The server has it as ${accepted.id}. Waiting for the score.`);
      return finalSubmission(api, accepted);
    },
    rejection,
  );
  report(options, submission, () => renderSubmission(submission, options.details));
  if (submission.status !== 'scored' && !isUnfinished(submission)) process.exitCode = 1;
}
