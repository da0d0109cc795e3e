import { createHash } from 'node:crypto';
import {
  decodeText,
  findColumns,
  InputError,
  type Limits,
  parseNumber,
  quote,
  quoteSome,
  type Source,
  type Table,
} from '@holdout/formats';
import { type CompanionKind, companionKind } from '../../discovery/answer-files.js';
import type { TaskManifest } from '../../test-set/manifest.js';
import { withColumnName } from '../cells/columns.js';
import type { CheckedPredictions } from '../task-type.js';
import type { AnswerRun, Joined, Odds } from './answer-data.js';
import { joinQuestions, openQuestionTable } from './join-questions.js';
import { ANSWER_COLUMNS, readAnswers } from './read-answers.js';

const ODDS_COLUMNS = ['null_odds', 'no_answer_probability', 'na_prob'];

/** A bare number, or the only one of a JSON object. */
const THRESHOLD = /^(?:\{\s*"\w*thresh\w*"\s*:([^,}]*)\}|([^]*))$/i;

/** Reads a run's answers, with its no-answer odds and threshold if it has them. */
export async function readAnswerRun(
  task: TaskManifest,
  source: Source,
  companions: Source[],
  limits: Limits,
): Promise<CheckedPredictions<AnswerRun>> {
  const table = await openQuestionTable(source, limits, ANSWER_COLUMNS);
  const { joined: answers, warnings } = readAnswers(table, task, limits);
  const oddsFile = onlyOf('odds', companions);
  const oddsTable = oddsFile ? await openQuestionTable(oddsFile, limits, ODDS_COLUMNS) : table;
  const thresholdFile = onlyOf('threshold', companions);
  const odds = oddsFile || hasOdds(table) ? readOdds(oddsTable, task, limits) : undefined;
  const threshold = thresholdFile && (await readThreshold(thresholdFile));

  if (thresholdFile && !odds) {
    const message = `${quote(source.name)} has no odds to apply this threshold to. Put null_odds.json beside it, or remove this file.`;
    throw new InputError({ code: 'missing-odds', file: thresholdFile.name, message });
  }
  if (answers.values.every((answer) => answer === '')) {
    const message = 'Every answer is empty. Check that the answers were written.';
    warnings.push({ code: 'no-answers', file: source.name, message });
  }
  // Answers that are sometimes empty have had a threshold applied by whatever wrote them.
  if (oddsFile && !thresholdFile && !answers.values.includes('')) {
    const message =
      'These odds were not applied, so every question counts as answered. To apply them, put ' +
      'null_threshold.txt beside them, with the number above which an answer is withheld.';
    warnings.push({ code: 'odds-not-applied', file: oddsFile.name, message });
  }

  const withheld =
    threshold === undefined ? [] : odds?.values.map(({ value }) => value > threshold);
  const content = JSON.stringify([answers.values, withheld]);
  const fingerprint = createHash('sha256').update(content).digest('hex');
  return { predictions: { answers, odds, threshold }, fingerprint, warnings };
}

function onlyOf(kind: CompanionKind, companions: Source[]): Source | undefined {
  const found = companions.filter(({ name }) => companionKind(name) === kind);
  if (found.length < 2) return found.at(0);
  const message = `Each of ${quoteSome(found.map(({ name }) => name))} could hold the ${kind} for one file of answers. Keep one.`;
  throw new InputError({ code: 'duplicate-files', file: found[0].name, message });
}

const hasOdds = (table: Table): boolean => findColumns(table, ODDS_COLUMNS).length > 0;

function readOdds(table: Table, task: TaskManifest, limits: Limits): Joined<Odds> {
  // Beside the odds, a column named as the predictions holds the answers.
  const apart = hasOdds(table) ? withColumnName(table, 'predicted text', ['prediction']) : table;
  const named = withColumnName(apart, 'prediction', ODDS_COLUMNS);
  const column = { fallbackNames: ['label', 'odds', 'score'], isValue: () => false };
  return joinQuestions(named, task, limits, column, ({ cell, row, report }) => {
    const value = parseNumber(cell, true);
    if (Number.isNaN(value))
      report('not-a-number', `Write the odds as a finite number, not ${quote(cell)}.`);
    return { value, row };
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
