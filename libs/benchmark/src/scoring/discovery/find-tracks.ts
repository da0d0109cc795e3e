/** Shares one upload among tracks. Unlike in a submission to one track, a file must name its task. */
import { type Bundle, type Limits, printable, type Problem } from '@holdout/formats';
import { type SubmittedFile, tasksOfTrack, type TrackDefinition } from '../../model/index.js';
import { BY_PRODUCT, PREDICTION_WORD, wordsOf } from '../../readers/file-names.js';
import { listOf } from './completeness.js';
import { discoverRuns } from './discover-runs.js';
import { namingOf, type TaskFiles } from './discovery.js';
import { type ClaimedFile, claimFiles, listOneFile, mayHoldPredictions } from './match-tasks.js';
import { naturalOrder, submittedFiles } from './submitted-files.js';

export interface FoundTracks<Track = TrackDefinition> {
  /** Those that have a file for at least one task. Whether they have all is for validation to say. */
  tracks: Track[];
  /** The names of the files that go to none of them. */
  ignored: string[];
}

interface Claim {
  file: SubmittedFile;
  /** The tasks that the file goes to. */
  owners: TaskFiles[];
  /** Those of them for which it may hold predictions, as a log or a model's weights do not. */
  enters: TaskFiles[];
}

function claimsIn(bundles: Bundle[], tasks: TaskFiles[]): Claim[] {
  const files = submittedFiles(bundles);
  // With one task in all, no file can be taken for the wrong one.
  if (tasks.length === 1) return files.map((file) => ({ file, owners: tasks, enters: tasks }));
  const isOneFile = listOneFile(tasks);
  const claims = claimFiles(files, tasks);
  const usesListedNames = claims.some(({ listed }) => listed.length > 0);
  return claims.map((claimed) => {
    const { file, listed } = claimed;
    const accompanied = tasks.filter((task) => namingOf(task).isCompanion?.(file));
    const usual = tasks.filter((task) => namingOf(task).usualNames?.test(file.base));
    // A file that names no task still has its owners where it could be for no others.
    const choices = [
      claimed.owners,
      accompanied,
      isOneFile ? tasks : [],
      usual.length === 1 ? usual : [],
    ];
    const owners = choices.find(({ length }) => length > 0) ?? [];
    const isStray = (task: TaskFiles): boolean =>
      usesListedNames &&
      task.files.length > 0 &&
      !accompanied.includes(task) &&
      onlyMentions(claimed);
    const isEntered = (task: TaskFiles): boolean =>
      listed.includes(task) ||
      (namingOf(task).takesFolder
        ? !BY_PRODUCT.test(file.base)
        : !accompanied.includes(task) && mayHoldPredictions(claimed, [task]));
    return {
      file,
      // A program may read the files beside those that it lists.
      owners: owners.filter((task) => namingOf(task).takesFolder || !isStray(task)),
      enters: owners.filter((task) => isEntered(task) && !isStray(task)),
    };
  });
}

/**
 * Whether an unlisted name has other words beside its task's. Among files that are named as the organisers
 * ask, `output_no_punct.csv` is not for the task `no`, nor `pred_deu_b.csv` for `pred_deu_a.csv`.
 */
function onlyMentions({ listed, readings, namedAt }: ClaimedFile): boolean {
  if (listed.length > 0 || namedAt < 0) return false;
  const isOther = (word: string): boolean =>
    !PREDICTION_WORD.test(word) && !/^(seed|run|\d+)$/.test(word);
  return wordsOf(readings[namedAt].rest).some(isOther);
}

/** Tells from names alone which tracks an upload is for. It reads no file. */
export function findTracks<Track extends TrackDefinition>(
  bundles: Bundle[],
  tasks: TaskFiles[],
  tracks: Track[],
): FoundTracks<Track> {
  const claims = claimsIn(bundles, tasks);
  const entered = new Set(claims.flatMap(({ enters }) => enters));
  const found = tracks.filter((track) => tasksOfTrack(tasks, track).some((it) => entered.has(it)));
  const asked = new Set(found.flatMap((track) => tasksOfTrack(tasks, track)));
  const ignored = claims.filter(({ owners }) => !owners.some((task) => asked.has(task)));
  return {
    tracks: found,
    ignored: ignored.map(({ file }) => printable(file.name)).sort(naturalOrder),
  };
}

/** The upload with only the files that go to this track. */
export function filesOfTrack(
  bundles: Bundle[],
  tasks: TaskFiles[],
  track: TrackDefinition,
): Bundle[] {
  const own = claimsIn(bundles, tasks).filter(({ owners }) => tasksOfTrack(owners, track).length);
  const kept = new Set(own.map(({ file }) => file.member));
  return bundles.map(({ name, members }) => ({
    name,
    members: members.filter((member) => kept.has(member)),
  }));
}

/** The names of the files that none of these tracks would read. */
export function unreadByTracks(
  bundles: Bundle[],
  { tasks, seeds }: { tasks: TaskFiles[]; seeds: number },
  tracks: TrackDefinition[],
  limits: Limits,
): string[] {
  const read = new Set(
    tracks.flatMap((track) => {
      const [files, own] = [filesOfTrack(bundles, tasks, track), tasksOfTrack(tasks, track)];
      const others = tasks.filter((task) => !own.includes(task));
      const { ignored } = discoverRuns(files, own, seeds, limits, others);
      return namesIn(files).filter((name) => !ignored.includes(name));
    }),
  );
  return namesIn(bundles).filter((name) => !read.has(name));
}

const namesIn = (bundles: Bundle[]): string[] => submittedFiles(bundles).map(({ name }) => name);

/** Why an upload is for no track at all. */
export function noTracks(tasks: TaskFiles[], ignored: string[]): Problem {
  const names = tasks.map(({ name, files }) => files[0] ?? name);
  const message =
    `No file is named for a task of any track. Found ${listOf(ignored) || 'no files'}. ` +
    `Name each file, or its folder, after its task (${listOf(names)}), or choose one track.`;
  return { code: 'no-tracks', message };
}
