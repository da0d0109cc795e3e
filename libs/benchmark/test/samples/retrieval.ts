import type { Sample } from './sample.js';

const QRELS = 'q1 0 a 1\nq1 0 b 0\nq1 0 c 2\nq2 0 d#1 1\nq3 0 e 1\n';

// q1 ranks b, a, c, and q2 ranks x, d#1. q3 is missing: MAP is ((1/2 + 2/3) / 2 + 1/2 + 0) / 3.
const sample = (name: string, gold: string, file: string, run: string): Sample => ({
  name,
  task: { name: 'Search', type: 'retrieval', gold: 'qrels', metrics: 'map', report: 'ndcg@10' },
  gold: { qrels: gold },
  predictions: { [file]: run },
  score: (100 * 13) / 36,
});

export const samples: Sample[] = [
  sample(
    'TREC run with a tie',
    QRELS,
    'run.trec',
    'q1 Q0 a 1 2.5 bm25\nq2 Q0 x 1 9 bm25\nq1 Q0 b 2 2.5 bm25\nq1 Q0 c 3 -1 bm25\nq2 Q0 d#1 2 8 bm25\n',
  ),
  sample('MS MARCO run', QRELS, 'run.tsv', 'q1\tb\t1\nq1\ta\t2\nq1\tc\t3\nq2\tx\t1\nq2\td#1\t2\n'),
  sample(
    'BEIR qrels and a JSON map',
    'query-id\tcorpus-id\tscore\nq1\ta\t1\nq1\tb\t0\nq1\tc\t2\nq2\td#1\t1\nq3\te\t1\n',
    'run.json',
    '{"q1": {"a": 0.5, "b": 0.7, "c": 0.1}, "q2": {"x": 3, "d#1": 2}}',
  ),
  sample(
    'JSON qrels and a table',
    '{"q1": {"a": 1, "b": 0, "c": 2}, "q2": {"d#1": 1}, "q3": {"e": 1}}',
    'run.csv',
    'qid,docno,score\nq1,b,0.7\nq1,a,0.5\nq1,c,0.1\nq2,x,3\nq2,d#1,2\n',
  ),
];
