import { posix } from 'node:path';
import { quoteSome } from '@holdout/formats';
import { isSplit } from '@holdout/rules';
import {
  type Finding,
  type GoldRequest,
  idOf,
  type SampleFile,
  type TaskManifest,
  type TaskType,
} from '../../model/index.js';
import { checkPolicy, ownMetrics, resolveRules } from './definition.js';
import { measure } from './measure.js';
import { type ProgramGold, readGold } from './read-gold.js';
import { fixedNames, type ProgramPredictions, readPredictions } from './read-predictions.js';
import { writeRows } from './row-file.js';
import { digestOf, restored } from './stored-files.js';

/** A task that the organiser's own program scores. */
export const program: TaskType<ProgramGold, ProgramPredictions> = {
  keys: ['program', 'rows', 'columns', 'header'],
  naming: { takesFolder: true },
  ownMetrics,
  resolveRules,
  checkPolicy,
  readPredictions,
  measure,
  sample,

  async readGold(request) {
    const imported = await readGold(request);
    const warnings = warnOfSealing(request, imported.gold).map(({ code, message }) => ({
      code,
      file: request.source.name,
      message: `${request.task.name}: ${message}`,
    }));
    return { ...imported, warnings };
  },

  keptFiles({ files, table }) {
    if (!table) return files.map(restored);
    const { path, fileRows } = table;
    const order = [...fileRows.keys()].sort((a, b) => fileRows[a] - fileRows[b]);
    return [...files.map(restored), { path, bytes: writeRows(table, order) }];
  },

  // Gold without rows counts as one example, so that two phases with the same files are noticed.
  examples: (_, { table, files }) =>
    table
      ? { labels: table.labels ?? table.rows, fileRows: table.fileRows }
      : { labels: [digestOf(files.map((file) => ({ ...file, path: '' })))] },
};

function warnOfSealing({ context }: GoldRequest, { files }: ProgramGold): Finding[] {
  if (!context || !isSplit(context.phase) || files.length === 0) return [];
  const message =
    `Only the file of \`rows\` is split, so the run for the public score also gets all of ${quoteSome(files.map(({ path }) => path))}. ` +
    'Check that nothing there holds a label of a private row, or use `feedback: blind`.';
  return [{ code: 'unsplit-gold', message }];
}

/** Only the program knows what a prediction looks like, so this shows the file's name and the ids. */
function sample(task: TaskManifest): SampleFile {
  const name = fixedNames(task).find((one) => !/\.(zip|npz|gz)$/i.test(one));
  const extension = posix
    .extname(name ?? task.files[0] ?? '')
    .slice(1)
    .replace(/^(.*\W.*|zip|npz|gz)$/, '');
  if (!task.rows) {
    const text = "Replace this with predictions in the format that the task's description gives.\n";
    return { name, extension: extension || 'txt', text };
  }
  const { id } = task.rows;
  const header =
    typeof id === 'string' ? [id] : [...Array.from({ length: id }, (_, at) => `column${at}`), 'id'];
  const rows = Array.from({ length: task.size }, (_, row) => [
    ...header.slice(1).map(() => '0'),
    idOf(task, row),
    '0',
  ]);
  header.push('prediction');
  if (extension.startsWith('json')) {
    const lines = rows.map((cells) =>
      JSON.stringify(Object.fromEntries(cells.map((cell, at) => [header[at], cell]))),
    );
    const text = extension === 'json' ? `[\n${lines.join(',\n')}\n]\n` : `${lines.join('\n')}\n`;
    return { name, extension, text };
  }
  const cell = (text: string): string =>
    /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  const lines = [header, ...rows].map((cells) =>
    cells.map(cell).join(extension === 'tsv' ? '\t' : ','),
  );
  return { name, extension: extension || 'csv', text: `${lines.join('\n')}\n` };
}
