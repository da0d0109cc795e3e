import { isUnfinished } from '@holdout/client';
import { counted } from '@holdout/formats';
import { rejection } from '../../local/rejection.js';
import { connect } from '../../remote/connect.js';
import {
  finalSubmission,
  sendSubmission,
  sendToAllTracks,
  type EntryOptions,
} from '../../remote/send-submission.js';
import { progress, report } from '../../terminal/output.js';
import { uploadProgress } from '../../terminal/progress-bar.js';
import { renderSubmission } from '../../terminal/submission.js';
import { reportTracks } from '../../terminal/tracks.js';

type Options = EntryOptions & { wait: boolean; details?: boolean };

export async function run(slug: string, paths: string[], options: Options): Promise<void> {
  if (options.allTracks) return submitToAllTracks(slug, paths, options);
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

async function submitToAllTracks(slug: string, paths: string[], options: Options): Promise<void> {
  const api = connect();
  const accepted = await sendToAllTracks(api, slug, paths, options, uploadProgress());
  if (!options.wait) return reportTracks(options, accepted);
  const tracks = counted(accepted.submissions.length, 'track');
  progress(`The server has it for ${tracks}. Waiting for the scores.`);
  const submissions = [];
  for (const one of accepted.submissions) submissions.push(await finalSubmission(api, one));
  reportTracks(options, { ...accepted, submissions });
}
