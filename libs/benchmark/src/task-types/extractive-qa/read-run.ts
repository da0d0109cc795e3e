import {
  decodeText,
  findColumns,
  InputError,
  parseNumber,
  quote,
  quoteSome,
  type Source,
  type Table,
} from '@holdout/formats';
import type { CheckedRun, PredictionRequest } from '../../model/index.js';
import { withColumnName } from '../../readers/columns.js';
import { fingerprintOf } from '../../readers/fingerprint.js';
import { checkMarkup } from '../../readers/markup/find-markup.js';
import type { Joined } from '../../readers/tables/join.js';
import { isNumber } from '../../readers/tables/number-cells.js';
import type { AnswerRun, Odds } from './answer-data.js';
import { type CompanionKind, companionKind } from './answer-files.js';
import { joinQuestions, openQuestionTable } from './join-questions.js';
import { ANSWER_COLUMNS, readAnswers } from './read-answers.js';

const ODDS_COLUMNS = ['null_odds', 'no_answer_probability', 'na_prob'];

/** Matches a bare number, or a JSON object that holds only the threshold. */
const THRESHOLD = /^(?:\{\s*"\w*thresh\w*"\s*:([^,}]*)\}|([^]*))$/i;

/** Reads a run's answers, with its no-answer odds and threshold if it has them. */
export async function readAnswerRun(request: PredictionRequest): Promise<CheckedRun<AnswerRun>> {
  const { task, source, companions } = request;
  const table = await openQuestionTable(request, ANSWER_COLUMNS);
  const { joined: answers, column, warnings } = readAnswers(table, request);
  const oddsFile = onlyOf('odds', companions);
  // `predictions` describes the file of answers. Odds within it share its column of ids.
  const id = oddsFile ? undefined : task.predictions?.id;
  const oddsRequest = {
    ...request,
    source: oddsFile ?? source,
    column: undefined,
    task: { ...task, predictions: id === undefined ? undefined : { id } },
  };
  const oddsTable = oddsFile ? await openQuestionTable(oddsRequest, ODDS_COLUMNS) : table;
  const thresholdFile = onlyOf('threshold', companions);
  const odds = oddsFile || hasOdds(table) ? readOdds(oddsTable, oddsRequest) : undefined;
  const threshold = thresholdFile && (await readThreshold(thresholdFile));

  if (thresholdFile && !odds) {
    const message = `${quote(source.name)} has no odds to apply this threshold to. Put null_odds.json beside it, or remove this file.`;
    throw new InputError({ code: 'missing-odds', file: thresholdFile.name, message });
  }
  if (answers.values.every((answer) => answer === '')) {
    const message = 'Every answer is empty. Check that the answers were written.';
    warnings.push({ code: 'no-answers', file: source.name, message });
  }
  // If some answers are empty, the program that wrote them has applied a threshold already.
  if (oddsFile && !thresholdFile && !answers.values.includes('')) {
    const message =
      'These odds were not applied, so every question counts as answered. To apply them, put ' +
      'null_threshold.txt beside them, with the number above which an answer is withheld.';
    warnings.push({ code: 'odds-not-applied', file: oddsFile.name, message });
  }
  const texts = answers.values.filter((answer) => typeof answer === 'string');
  const { doubts, ...markup } = checkMarkup(task, source.name, texts);
  warnings.push(...markup.warnings);

  const withheld =
    threshold === undefined ? [] : odds?.values.map(({ value }) => value > threshold);
  const fingerprint = fingerprintOf([JSON.stringify([answers.values, withheld])]);
  return { predictions: { answers, odds, threshold }, fingerprint, column, warnings, doubts };
}

function onlyOf(kind: CompanionKind, companions: Source[]): Source | undefined {
  const found = companions.filter(({ name }) => companionKind(name) === kind);
  if (found.length < 2) return found.at(0);
  const message = `Each of ${quoteSome(found.map(({ name }) => name))} could hold the ${kind} for one file of answers. Keep one.`;
  throw new InputError({ code: 'duplicate-files', file: found[0].name, message });
}

const hasOdds = (table: Table): boolean => findColumns(table, ODDS_COLUMNS).length > 0;

function readOdds(table: Table, request: PredictionRequest): Joined<Odds[]> {
  // If the odds have a named column, `prediction` holds the answers, so rename it out of the way.
  const apart = hasOdds(table) ? withColumnName(table, 'predicted text', ['prediction']) : table;
  const column = {
    names: ODDS_COLUMNS,
    fallbackNames: ['label', 'odds', 'score'],
    isValue: isNumber,
  };
  let row = 0;
  return joinQuestions(apart, request, column, ({ cell, report }) => {
    const value = parseNumber(cell, true);
    if (Number.isNaN(value))
      report('not-a-number', `Write the odds as a finite number, not ${quote(cell)}.`);
    return { value, row: row++ };
  }).joined;
}

async function readThreshold(source: Source): Promise<number> {
  const text = decodeText(await source.read(), source.name).trim();
  const [, inObject, bare] = THRESHOLD.exec(text) ?? [];
  const threshold = parseNumber(inObject ?? bare, true);
  if (!Number.isNaN(threshold)) return threshold;
  const message = `This file must hold one finite number, such as -1.5, but has ${quote(text)}.`;
  throw new InputError({ code: 'bad-threshold', file: source.name, message });
}
