import {
  findColumns,
  InputError,
  parseNumber,
  printable,
  quote,
  type Source,
  type Table,
} from '@holdout/formats';
import type { DocumentLikelihood } from '@holdout/metrics';
import type { PredictionRequest, TaskManifest } from '../../model/index.js';
import { throwProblems } from '../../readers/refuse.js';
import { TableJoin } from '../../readers/tables/join.js';
import { locateColumns } from '../../readers/tables/named-table.js';
import { PREDICTION_NAMES } from '../../readers/choose-column.js';
import { openPredictionTable } from '../../readers/tables/read-predictions.js';
import type { DocumentInputs } from './documents.js';
import type { ReadLikelihoods } from './likelihood-lines.js';
import { LogprobReader } from './logprobs.js';

const LOGPROB_NAMES = [
  ...['logprob', 'logprobs', 'log_probability', 'sum_logprob', 'token_logprobs'],
  ...['loglikelihood', 'll', 'label'],
];
const TOKEN_NAMES = ['tokens', 'num_tokens', 'n_tokens', 'token_count'];
const OTHER_QUANTITIES = ['loss', 'nll', 'cross_entropy', 'perplexity', 'ppl'];

export const countsTokens = ({ metrics }: TaskManifest): boolean =>
  metrics.some(({ id }) => id === 'token-perplexity');

/** One row a document: its log-probability, or a list of its tokens' ones, and perhaps `tokens`. */
export async function readLikelihoodTable(
  file: Source,
  request: PredictionRequest,
): Promise<ReadLikelihoods> {
  const { task } = request;
  const names = [...LOGPROB_NAMES, ...OTHER_QUANTITIES];
  const table = await openPredictionTable({ ...request, source: file }, names);
  const named = locateColumns(table, task);
  if (named.label === undefined) refuseOtherQuantities(table);
  const isValue = (cell: string): boolean => parseNumber(listIn(cell)?.at(-1) ?? cell, true) < 0;
  const join = new TableJoin(table, request, {
    fallbackNames: LOGPROB_NAMES,
    isValue,
    hasNoGold: true,
  });
  const { problems, columns } = join;
  const { words, places } = task.inputs as DocumentInputs;
  // Read the token counts only if a metric needs them, so that bad ones do no harm otherwise.
  const tokenColumn = countsTokens(task)
    ? (named.tokens ?? findColumns(table, TOKEN_NAMES).at(0))
    : undefined;
  const reader = new LogprobReader(problems);

  const readRow = (cells: readonly string[], line: number, place: number): DocumentLikelihood => {
    const hasText = words[place] > 0;
    const list = listIn(cells[columns.value]);
    if (list)
      return {
        logprob: reader.sum(list.length === 0 && hasText ? [''] : list, line),
        tokens: list.length,
      };
    const logprob = reader.sum([cells[columns.value]], line);
    if (tokenColumn === undefined) return { logprob };
    const tokens = parseNumber(cells[tokenColumn], true);
    if (!Number.isSafeInteger(tokens) || tokens < Number(hasText)) {
      const message = `\`${printable(table.header?.[tokenColumn] ?? `column ${tokenColumn}`)}\` must be a whole number from 1: how many tokens the log-probability sums over.`;
      problems.addForRow('bad-token-count', line, message);
    }
    return { logprob, tokens };
  };
  const documents = new Array<DocumentLikelihood>(task.size);
  const rows = join.fill(documents, readRow, places);
  reader.finish();
  join.checkComplete(rows, 'Write one row for each, best with an `id` column.', 'document');
  if (countsTokens(task) && documents.some(({ tokens }) => tokens === undefined)) {
    const fix = task.predictions
      ? "Write each prediction as a list of its tokens' log-probabilities."
      : 'Add a column `tokens`, with the number of tokens that each `logprob` sums over.';
    const message = `${task.name} is scored by token-perplexity. ${fix}`;
    problems.addForFile('missing-column', message);
  }
  throwProblems(problems, table);
  return { documents, column: columns.column, warnings: columns.warnings };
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
