import {
  InputError,
  isJsonObject,
  isBinaryTable,
  jsonKind,
  type ProblemList,
  readJson,
  readTable,
  type Table,
} from '@holdout/formats';
import type { GoldFiles, GoldRequest, SliceCells } from '../../model/index.js';
import { clusterColumn } from '../../readers/clusters.js';
import {
  columnsNamed,
  goldColumn,
  namesAmong,
  nestedValue,
  withColumnName,
} from '../../readers/columns.js';
import { load } from '../../readers/files.js';
import { ID_NAMES } from '../../readers/ids.js';
import { sliceReader } from '../../readers/slices.js';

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
  slices?: SliceCells;
}

export const QUESTION_ID_NAMES = ['qid', 'question_id', 'qas_id'];
const ANSWER_NAMES = ['answers', 'answer', 'label'];
/** With `nested`, a passage lies outside its questions. */
const OUTER_PASSAGES = ['passage.text', 'root.passage', 'root.context', 'paragraphs.context'];

/** The questions of SQuAD's own nested file, or of any table with one question a row. */
export async function readQuestions(
  { task: { gold, nested }, source, limits }: GoldRequest,
  problems: ProblemList,
): Promise<Question[]> {
  const file = await load(source);
  const { name, bytes } = file;
  if (!isBinaryTable(bytes) && jsonKind(bytes, name) === 'json') {
    const json = readJson(bytes, name, limits);
    const articles = isJsonObject(json) ? json.data : json;
    if (Array.isArray(articles) && articles.some((one) => fieldOf(one, 'paragraphs'))) {
      return nestedQuestions(articles, name, gold);
    }
  }
  const declared = namesAmong(...Object.values(gold.columns));
  const headerNames = [...ID_NAMES, ...QUESTION_ID_NAMES, ...ANSWER_NAMES, ...declared];
  const table = await readTable(file, { limits, headerNames, header: gold.header, nested });
  return tableQuestions(nested ? withUsualNames(table) : table, gold, problems);
}

const withUsualNames = (table: Table): Table =>
  withColumnName(withColumnName(table, 'context', OUTER_PASSAGES), 'question', ['query']);

const fieldOf = (value: unknown, key: string): unknown =>
  isJsonObject(value) ? value[key] : undefined;

const textOf = (value: unknown): string | undefined =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;

function nestedQuestions(articles: unknown[], file: string, gold: GoldFiles): Question[] {
  const { cluster } = gold.columns;
  const slicesIn = (...levels: unknown[]): SliceCells | undefined =>
    gold.slices?.map(({ column }) => {
      const level = levels.find((one) => isJsonObject(one) && Object.hasOwn(one, column));
      if (level === undefined) return undefined;
      const value = fieldOf(level, String(column)) ?? '';
      return textOf(value) ?? JSON.stringify(value);
    });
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
        slices: slicesIn(question, paragraph, article),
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
  const slicesOf = sliceReader(table, gold, { id, label });
  const [text, passage, article] = [
    ['question', 'query'],
    ['context', 'passage'],
    ['title', 'article'],
  ].map((names) => columnsNamed(table, names).at(0));

  // If most cells are lists, a cell that is not one is an error, not a plain answer.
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
      slices: slicesOf?.(cells),
    });
  }, problems);
  return questions;
}
