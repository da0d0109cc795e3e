import {
  isParquet,
  InputError,
  isJsonObject,
  jsonKind,
  type Limits,
  type ProblemList,
  readJson,
  readTable,
  type Source,
  type Table,
} from '@holdout/formats';
import type { GoldFiles } from '../../definition/definition.js';
import { clusterColumn } from '../cells/clusters.js';
import { columnsNamed, goldColumn, nestedValue } from '../cells/columns.js';
import { ID_NAMES } from '../rows/ids.js';

export interface Question {
  id?: string;
  line?: number;
  /** Undefined if the file has no list of answers here. */
  answers: string[] | undefined;
  text?: string;
  passage?: string;
  /** Equal for the questions of one article. */
  article?: string;
  /** What `columns.cluster` points to. */
  cluster?: string;
}

export const QUESTION_ID_NAMES = ['qid', 'question_id', 'qas_id'];
const ANSWER_NAMES = ['answers', 'answer', 'label'];

/** The questions of SQuAD's own nested file, or of any table with one question a row. */
export async function readQuestions(
  gold: GoldFiles,
  source: Source,
  limits: Limits,
  problems: ProblemList,
): Promise<Question[]> {
  const { name } = source;
  const bytes = await source.read();
  if (!isParquet(bytes) && jsonKind(bytes, name) === 'json') {
    const json = readJson(bytes, name, limits);
    const articles = isJsonObject(json) ? json.data : json;
    if (Array.isArray(articles) && articles.some((one) => fieldOf(one, 'paragraphs'))) {
      return nestedQuestions(articles, name, gold.columns.cluster);
    }
  }
  const declared = Object.values(gold.columns).filter((one) => typeof one === 'string');
  const headerNames = [...ID_NAMES, ...QUESTION_ID_NAMES, ...ANSWER_NAMES, ...declared];
  const read = { name, read: () => Promise.resolve(bytes) };
  const table = await readTable(read, { limits, headerNames, header: gold.header });
  return tableQuestions(table, gold, problems);
}

const fieldOf = (value: unknown, key: string): unknown =>
  isJsonObject(value) ? value[key] : undefined;

const textOf = (value: unknown): string | undefined =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;

function nestedQuestions(articles: unknown[], file: string, cluster?: string | number): Question[] {
  const clusterIn = (...levels: unknown[]): string | undefined =>
    typeof cluster === 'string'
      ? levels.map((level) => textOf(fieldOf(level, cluster))).find(Boolean)
      : undefined;
  const questions = articles.flatMap((article, at) => {
    const listOf = (value: unknown, key: string): unknown[] => {
      const list = fieldOf(value, key);
      if (Array.isArray(list)) return list;
      const message = `Article ${at + 1} lacks a list \`${key}\`. SQuAD's layout is data, paragraphs, qas, answers.`;
      throw new InputError({ code: 'bad-layout', file, message });
    };
    return listOf(article, 'paragraphs').flatMap((paragraph) =>
      listOf(paragraph, 'qas').map((question) => ({
        id: textOf(fieldOf(question, 'id')) ?? '',
        answers: answersOf(fieldOf(question, 'answers')),
        text: textOf(fieldOf(question, 'question')),
        passage: textOf(fieldOf(paragraph, 'context')),
        article: textOf(fieldOf(article, 'title')) || `\0${at}`,
        cluster: clusterIn(question, paragraph, article),
      })),
    );
  });
  if (cluster === undefined || questions.some((one) => one.cluster)) return questions;
  const message =
    "In SQuAD's layout, `columns.cluster` must name a field of the questions, paragraphs or " +
    'articles, such as id, context or title. Correct it, or remove it.';
  throw new InputError({ code: 'missing-column', file, message });
}

/** `["a"]`, SQuAD's `[{ "text": "a" }]`, or Hugging Face's `{ "text": ["a"] }`. */
function answersOf(value: unknown): string[] | undefined {
  const list = fieldOf(value, 'text') ?? value;
  if (!Array.isArray(list)) return undefined;
  const texts = list.map((answer) => textOf(fieldOf(answer, 'text') ?? answer));
  return texts.every((text) => text !== undefined) ? texts : undefined;
}

function tableQuestions(table: Table, gold: GoldFiles, problems: ProblemList): Question[] {
  const { columns } = gold;
  const isPair = !table.header && table.width === 2;
  const label = goldColumn(table, 'label', columns.label ?? (isPair ? 1 : undefined), ANSWER_NAMES);
  if (label === undefined) {
    const message =
      'No column is named answers or answer. Set `columns.label` to its name, or to its position from 0.';
    throw new InputError({ code: 'missing-column', file: table.file, message });
  }
  const idNames = [['id'], QUESTION_ID_NAMES, ID_NAMES].find(
    (names) => columnsNamed(table, names).length > 0,
  );
  const id = goldColumn(table, 'id', columns.id ?? (isPair ? 1 - label : undefined), idNames ?? []);
  const cluster = clusterColumn(table, gold, label);
  const [text, passage, article] = [
    ['question', 'query'],
    ['context', 'passage'],
    ['title', 'article'],
  ].map((names) => columnsNamed(table, names).at(0));

  // In a column of lists, a cell that is no list is a fault, not an answer.
  let lists = 0;
  let rows = 0;
  table.forEachRow((cells) => {
    lists += Number(/^\s*(\{|\[\s*["'{\]])/.test(cells[label]));
    rows++;
  });
  const readAnswers = (cell: string): string[] | undefined => {
    const listed = lists > 0 ? answersOf(nestedValue(cell)) : undefined;
    return listed ?? (2 * lists >= rows ? undefined : cell.trim() === '' ? [] : [cell]);
  };

  const questions: Question[] = [];
  table.forEachRow((cells, line) => {
    const cell = (column?: number): string | undefined =>
      column === undefined ? undefined : cells[column];
    questions.push({
      id: cell(id),
      ...(!table.hasNoLines && { line }),
      answers: readAnswers(cells[label]),
      text: cell(text),
      passage: cell(passage) || undefined,
      article: cell(article) || undefined,
      cluster: cell(cluster),
    });
  }, problems);
  return questions;
}
