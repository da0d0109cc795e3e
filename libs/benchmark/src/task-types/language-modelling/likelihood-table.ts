import {
  counted,
  findColumns,
  InputError,
  type Limits,
  parseNumber,
  type ProblemList,
  quote,
  readTable,
  type Source,
  type Table,
} from '@holdout/formats';
import type { DocumentLikelihood } from '@holdout/metrics';
import type { TaskManifest } from '../../test-set/manifest.js';
import { ID_NAMES } from '../rows/ids.js';
import { Join } from '../rows/join.js';
import { findPredictionColumns, PREDICTION_NAMES } from '../rows/prediction-columns.js';
import type { DocumentInputs } from './documents.js';
import type { ReadLikelihoods } from './likelihood-lines.js';
import { LogprobReader } from './logprobs.js';

const LOGPROB_NAMES = [
  ...['logprob', 'logprobs', 'log_probability', 'sum_logprob', 'token_logprobs'],
  ...['loglikelihood', 'll', 'label'],
];
const TOKEN_NAMES = ['tokens', 'num_tokens', 'n_tokens', 'token_count'];
const OTHER_QUANTITIES = ['loss', 'nll', 'cross_entropy', 'perplexity', 'ppl'];

export const openLikelihoodTable = (source: Source, limits: Limits): Promise<Table> =>
  readTable(source, {
    limits,
    headerNames: [...ID_NAMES, ...PREDICTION_NAMES, ...LOGPROB_NAMES, ...OTHER_QUANTITIES],
  });

/** One row a document: its log-probability, or a list of its tokens' ones, and perhaps `tokens`. */
export function readLikelihoodTable(
  task: TaskManifest,
  table: Table,
  problems: ProblemList,
): ReadLikelihoods {
  refuseOtherQuantities(table);
  const { id, value, warnings } = findPredictionColumns(table, task, {
    fallbackNames: LOGPROB_NAMES,
    isValue: (cell) => parseNumber(cell, true) < 0,
  });
  const { words, places } = task.inputs as DocumentInputs;
  // Counts that no metric uses are no reason to refuse a file.
  const countsTokens = task.metrics.some((metric) => metric.id === 'token-perplexity');
  const tokenColumn = countsTokens ? findColumns(table, TOKEN_NAMES).at(0) : undefined;
  const reader = new LogprobReader(problems);
  const join = new Join(task);
  const documents = new Array<DocumentLikelihood>(task.size);
  let position = 0;

  const rows = table.forEachRow((cells, line) => {
    const place = id === undefined ? (places?.[position] ?? position) : join.place(cells[id], line);
    position++;
    const hasText = words[place] > 0;
    const list = listIn(cells[value]);
    const logprob = reader.sum(
      list && (list.length > 0 || !hasText) ? list : list ? [''] : [cells[value]],
      line,
    );
    const tokens =
      list?.length ??
      (tokenColumn === undefined ? undefined : parseNumber(cells[tokenColumn], true));
    if (
      !list &&
      tokens !== undefined &&
      !(Number.isSafeInteger(tokens) && tokens >= (hasText ? 1 : 0))
    ) {
      const message =
        '`tokens` must be a whole number from 1: how many tokens the log-probability sums over.';
      problems.addForRow('bad-token-count', line, message);
    }
    if (place >= 0 && place < task.size) documents[place] = { logprob, tokens };
  }, problems);

  reader.finish();
  if (id !== undefined) {
    join.report(problems, rows);
  } else if (rows !== task.size) {
    const message = `This file has ${counted(rows, 'row')} and no ids, but ${task.name} has ${counted(task.size, 'document')}. Write one row for each, best with an \`id\` column.`;
    problems.addForFile('wrong-row-count', message);
  }
  if (countsTokens && documents.some(({ tokens }) => tokens === undefined)) {
    const message = `${task.name} is scored by token-perplexity. Add a column \`tokens\`, with the number of tokens that each \`logprob\` sums over.`;
    problems.addForFile('missing-column', message);
  }
  return { documents, warnings };
}

/** The items of a cell that holds a list, as JSON and Python write one. */
function listIn(cell: string): string[] | undefined {
  const items = /^\[(.*)\]$/s.exec(cell.trim())?.[1].trim();
  return items === undefined ? undefined : items === '' ? [] : items.split(',');
}

function refuseOtherQuantities(table: Table): void {
  const other = findColumns(table, OTHER_QUANTITIES).at(0);
  if (other === undefined || findColumns(table, [...PREDICTION_NAMES, ...LOGPROB_NAMES]).length > 0)
    return;
  const message =
    `This file has ${quote(table.header?.[other] ?? '')}, but no \`logprob\`: the natural logarithm of each whole document's probability. ` +
    'That is -tokens × the mean loss, or -tokens × ln(perplexity).';
  throw new InputError({ code: 'missing-column', file: table.file, message });
}
