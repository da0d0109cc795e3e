/** Transcripts as speech toolkits write them. Their lines hold ids, which must not be scored as words. */
import { findColumns, InputError, type Limits, type Table } from '@holdout/formats';
import type { TaskManifest, TaskRules } from '../../model/index.js';
import { cleanId, ID_NAMES } from '../../readers/ids.js';
import { REFERENCE_NAMES } from '../../readers/texts/names.js';
import { readSegments, type TextFile } from '../../readers/texts/open-texts.js';
import { detectOtherFormat } from '../../readers/texts/other-formats.js';

interface Utterance {
  id: string;
  text: string;
}

interface Layout {
  /** Undefined if the line has no id in this layout. */
  split(line: string): Utterance | undefined;
  /** Whether this is no ordinary word, so that it shows the layout without a list of the ids. */
  looksLikeId(id: string): boolean;
  ignoresCase: boolean;
  /** Where the id is, in words. */
  place: string;
}

/** sclite's `trn`. Sphinx puts a score after the id. */
const ID_LAST: Layout = {
  split(line) {
    const at = line.lastIndexOf('(');
    const id = at < 0 ? undefined : /^\(([^\s()]+)(?: -?\d+)?\)$/.exec(line.slice(at))?.[1];
    return id === undefined ? undefined : { id, text: line.slice(0, at).trim() };
  },
  looksLikeId: () => true,
  ignoresCase: true,
  place: 'end with an id in brackets',
};

/** Kaldi's `text`. */
const ID_FIRST: Layout = {
  split(line) {
    const [id] = line.split(/\s/, 1);
    return { id, text: line.slice(id.length).trim() };
  },
  looksLikeId: (id) => /[\d_]/.test(id) || id.split('-').length > 2,
  ignoresCase: false,
  place: 'start with an id',
};

/** Fewer lines may well all start with a word such as "B-52". */
const FEWEST_LINES = 3;
/** Ordinary sentences start with a word that is new to the file far less often than this. */
const MANY_NEW_WORDS = 50;
/** A file, a channel, in STM a speaker, and then two times. */
const TIMED = /^\S+\s+\S+\s+(\S+\s+)?\d+\.\d+\s+\d+\.\d+(\s|$)/;
const COMMENT = ';;';

export const scoresSpeech = ({ metrics }: Pick<TaskRules, 'metrics'>): boolean =>
  metrics.some(({ id }) => id === 'wer' || id === 'cer');

type Task = Pick<TaskRules, 'metrics'> & Partial<Pick<TaskManifest, 'ids'>>;

/**
 * The utterance of each line, or undefined for the file if its lines hold no ids. An empty line or a
 * comment has none. A task's own ids are known in any task, and others only in one of speech.
 */
export function readUtterances(
  lines: string[],
  task: Task,
  file: string,
): (Utterance | undefined)[] | undefined {
  const kept = lines.map((line) => (line.startsWith(COMMENT) ? '' : line.trim()));
  const filled = kept.filter((line) => line !== '');
  const isMost = (count: number): boolean => 2 * count > filled.length;
  if (scoresSpeech(task) && isMost(filled.filter((line) => TIMED.test(line)).length)) {
    const advice = 'Write a line for each utterance, with its id and then its words.';
    throw ambiguous(
      file,
      `This looks like CTM or STM, whose times would count as words. ${advice}`,
    );
  }

  for (const layout of [ID_LAST, ID_FIRST]) {
    const ownId = idFinder(task.ids ?? [], layout);
    const found = kept.map((line) => (line === '' ? undefined : layout.split(line)));
    const ids = [...new Set(found.flatMap((one) => one?.id ?? []))];
    const areOwn = isMost(ids.filter(ownId).length);
    // Numbers alone may be the texts themselves, whatever the ids are.
    const hasWords = found.some((one) => one?.text);
    if (!hasWords && !(areOwn && !ids.every(isNumber))) continue;
    if (!areOwn && !(scoresSpeech(task) && showIds(ids, found, layout, filled.length, file)))
      continue;

    const line = kept.findIndex((text, at) => text !== '' && !found[at]) + 1;
    if (line > 0) throw lacksId(file, layout, line);
    return found.map((one) => one && { ...one, id: ownId(one.id) ?? one.id });
  }
  return undefined;
}

const isNumber = (id: string): boolean => /^\d+$/.test(id);

/** Finds a task's id as a layout spells it. */
function idFinder(ids: string[], { ignoresCase }: Layout): (id: string) => string | undefined {
  const exact = new Set(ids);
  const folded = new Map(ignoresCase ? ids.map((id) => [id.toLowerCase(), id]) : []);
  return (id) => (exact.has(cleanId(id)) ? id : folded.get(id.toLowerCase()));
}

/** Whether these different `ids` are ids by their looks. It refuses a file that leaves a doubt. */
function showIds(
  ids: string[],
  found: (Utterance | undefined)[],
  layout: Layout,
  lines: number,
  file: string,
): boolean {
  // A line of one word, or in a script without spaces, would be all id.
  if (layout === ID_FIRST && 2 * found.filter((one) => one?.text).length < lines) return false;
  const areLikeIds = 2 * ids.filter((id) => layout.looksLikeId(id)).length > lines;
  if (!areLikeIds && !(lines >= MANY_NEW_WORDS && ids.length === lines)) return false;
  if (!areLikeIds || lines < FEWEST_LINES || (layout === ID_FIRST && ids.every(isNumber))) {
    const message =
      `The lines may ${layout.place}, or that may be a word of the text. Write a \`.tsv\` file, with ` +
      'a header such as `id` and `prediction`, or `id` and `reference` for gold.';
    throw ambiguous(file, message);
  }
  const line = found.findIndex((one) => one && !layout.looksLikeId(one.id)) + 1;
  if (line > 0) throw lacksId(file, layout, line);
  return true;
}

const ambiguous = (file: string, message: string, line?: number): InputError =>
  new InputError({ code: 'ambiguous-format', file, ...(line && { line }), message });

const lacksId = (file: string, { place }: Layout, line: number): InputError =>
  ambiguous(
    file,
    `Most lines ${place}, but this one seems not to. Give it one, or remove it.`,
    line,
  );

/** A file of transcripts with ids as JSON Lines, line for line, with the text under `column`. */
export function transcriptsAsTable(
  file: TextFile,
  task: Task,
  column: string,
  limits: Limits,
): TextFile | undefined {
  const isTable = file.isNamedAsTable && [...'\t,;"'].some((mark) => file.bytes.includes(mark));
  if (file.isBinaryTable || isTable || !(scoresSpeech(task) || task.ids)) return undefined;
  const own: TextFile = { ...file, warnings: [] };
  const lines = readSegments(own, limits);
  const isOther = detectOtherFormat(lines, task.ids ?? null) !== undefined;
  const utterances = isOther ? undefined : readUtterances(lines, task, file.name);
  if (!utterances) return undefined;
  file.warnings.push(...own.warnings);
  const rows = utterances.map((one) =>
    one ? JSON.stringify({ id: one.id, [column]: one.text }) : '',
  );
  const bytes = Buffer.from(`${rows.join('\n')}\n`);
  return { ...file, bytes, read: () => Promise.resolve(bytes), isNamedAsTable: true };
}

const AUDIO = 'audio_filepath';

/** The gold's columns in a manifest of NeMo. Several rows may be cut from one recording, which then is no id. */
export function manifestColumns(table: Table): { label: string; id?: string } | undefined {
  const [audio, text] = [AUDIO, 'text'].map((name) => findColumns(table, [name]).at(0));
  if (audio === undefined || text === undefined || findColumns(table, REFERENCE_NAMES).length > 0)
    return undefined;
  const paths = new Set<string>();
  let rows = 0;
  table.forEachRow((cells) => {
    paths.add(cells[audio]);
    rows++;
  });
  const isId = paths.size === rows && findColumns(table, ID_NAMES).length === 0;
  return { label: 'text', ...(isId && { id: AUDIO }) };
}
