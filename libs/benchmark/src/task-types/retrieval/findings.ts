import { KEEP_IDS_AS_TEXT, looksRounded, quote } from '@holdout/formats';
import { mean } from '@holdout/metrics';
import {
  evenSample,
  type Finding,
  firstFindings,
  idOf,
  percent,
  type ScoredTask,
  scoredRows,
  typicalRun,
} from '../../model/index.js';
import { chanceFindings } from '../../readers/chance.js';
import { documentsOf, forMetrics, isQuery, type Judgements, type Rankings } from './rankings.js';

const MOST_QUERIES = 200;
/** Of the judged documents that the run had room to retrieve. */
const HARDLY_ANY = 0.02;
/** Where a query finds itself in the top three, 1 / rank counts. This is the mean that is reported. */
const SELF_HITS = { depth: 3, mean: 0.25 };
/** In standard errors. */
const [WITHIN_CHANCE, BEYOND_DOUBT] = [2, 3];
/** With a larger standard error, a weak ranking cannot be told from a random one. */
const PRECISE = 0.02;

interface Query {
  id: string;
  documents: string[];
  grades: Map<string, number>;
}

const isRelevant = ({ grades }: Query, document: string): boolean =>
  (grades.get(document) ?? 0) >= 1;

export function rankingFindings(scored: ScoredTask<Rankings>, gold: Judgements): Finding[] {
  const rankings = typicalRun(scored);
  const answered = scoredRows(scored).filter((row) => rankings[row] !== '');
  if (answered.length === 0) return [];
  const queries = evenSample(answered, MOST_QUERIES).map((row) => ({
    id: idOf(scored.task, row),
    documents: documentsOf(rankings[row]),
    grades: new Map(gold.queries[row]),
  }));
  const paired = {
    labels: gold.queries,
    valuesOf: (run: Rankings) => run,
    asGold: (labels: Judgements['queries']) => labels.map((judged) => new Map(judged)),
    fit: forMetrics,
  };
  return [
    ...selfHits(queries),
    ...firstFindings(
      () => unjudged(queries),
      () => disorder(queries),
      () => chanceFindings(scored, paired),
    ),
  ];
}

/** It quotes an id of the run, and none of the judgements. */
function unjudged(queries: Query[]): Finding[] {
  let [found, room] = [0, 0];
  for (const { documents, grades } of queries) {
    found += documents.filter((document) => grades.has(document)).length;
    room += Math.min(documents.length, grades.size);
  }
  if (found > HARDLY_ANY * room) return [];
  const firsts = queries.flatMap(({ documents }) => documents.slice(0, 10));
  const advice =
    firsts.filter(looksRounded).length > firsts.length / 2
      ? `They look rounded, as by a spreadsheet. ${KEEP_IDS_AS_TEXT}`
      : "Check that they are spelt as in this task's collection, with any prefix, and that the query ids are right.";
  const message = `${found === 0 ? 'No' : 'Hardly any'} retrieved document is judged for its query. The run has ids such as ${quote(firsts[0])}. ${advice}`;
  return [{ code: 'no-judged-documents', message }];
}

function selfHits(queries: Query[]): Finding[] {
  const ranks = queries.map(
    (query) =>
      1 +
      query.documents
        .slice(0, SELF_HITS.depth)
        .findIndex((document) => isQuery(document, query.id) && !isRelevant(query, document)),
  );
  const hits = ranks.filter((rank) => rank > 0).length;
  if (hits < 2 || mean(ranks.map((rank) => rank && 1 / rank)) < SELF_HITS.mean) return [];
  const message =
    `About ${percent(hits / queries.length, 0)} of the queries find themselves: a document with the query's own id is at or near ` +
    'the top, and counts as not relevant. BEIR drops such hits. Remove them from the run, or have the ' +
    'organiser set `options: { ignoreIdenticalIds: true }`.';
  return [{ code: 'query-finds-itself', message }];
}

/**
 * Shuffling the queries cannot show a fault in the order within each. So this counts how often a
 * relevant document stands above one that is not, which is a half for a random order (Mann and Whitney).
 */
function disorder(queries: Query[]): Finding[] {
  let [lead, variance, count] = [0, 0, 0];
  for (const query of queries) {
    let [relevant, others, inOrder] = [0, 0, 0];
    for (const document of query.documents) {
      if (isRelevant(query, document)) relevant++;
      else if (!isQuery(document, query.id)) [others, inOrder] = [others + 1, inOrder + relevant];
    }
    const pairs = relevant * others;
    if (pairs === 0) continue;
    lead += inOrder / pairs - 0.5;
    variance += (relevant + others + 1) / (12 * pairs);
    count++;
  }
  const error = Math.sqrt(variance);
  if (lead < -BEYOND_DOUBT * error) {
    const message =
      'Relevant documents stand lower in the rankings than the others. A higher score must mean ' +
      'more relevant: negate distances or ranks.';
    return [{ code: 'reversed-ranking', message }];
  }
  if (count === 0 || error > PRECISE * count || lead > WITHIN_CHANCE * error) return [];
  const message =
    'Relevant documents stand no higher in the rankings than they would in a random order. ' +
    "Check that the scores are the model's, and that they are not all the same.";
  return [{ code: 'no-better-than-chance', message }];
}
