import { type ConlluSentence, type Limits, ProblemList, readConllu } from '@holdout/formats';
import type { LoadedFile } from '../readers/files.js';
import { throwProblems } from '../readers/refuse.js';
import { ask } from './choose-columns.js';
import { chooseMetrics, type Findings, type Plan } from './plan.js';
import type { ProposalChoices } from './schemas.js';

const TYPE = 'dependency-parsing';
const INPUTS = 'downloads/inputs.conllu';

/** A CoNLL-U file leaves no column to choose. Participants get the words, and no lemma, feature or comment. */
export function planTreebank(
  file: LoadedFile,
  lines: string[],
  task: string,
  given: ProposalChoices,
  { report }: Findings,
  limits: Limits,
): Plan {
  const problems = new ProblemList(file.name, limits);
  const sentences = readConllu(lines, problems);
  throwProblems(problems);
  Object.assign(report, { rows: sentences.length, types: [TYPE] });
  report.choices.type = TYPE;
  if ((given.type ?? TYPE) !== TYPE) ask('type', `A CoNLL-U file can only be for ${TYPE}.`);
  if (given.shuffle) ask('shuffle', 'The sentences of a CoNLL-U file keep their order.');
  const metrics = chooseMetrics(TYPE, ['las', 'uas', 'upos'], given, report);
  const gold = `gold/${task}.conllu`;
  return {
    draft: {
      tasks: [],
      downloads: [INPUTS],
      ownTask: { name: task, type: TYPE, ...metrics, gold },
    },
    files: [
      { path: gold, role: 'gold', bytes: file.bytes },
      { path: INPUTS, role: 'inputs', bytes: write(sentences, () => ['_', '_', '_']) },
    ],
    baseline: {
      name: 'Head is the word before',
      file: `${task}.conllu`,
      bytes: () => write(sentences, (at) => ['NOUN', String(at), at === 0 ? 'root' : 'dep']),
    },
    locate: (problem) => (problem.file === gold ? { ...problem, file: file.name } : problem),
  };
}

function write(
  sentences: ConlluSentence[],
  parse: (word: number) => [upos: string, head: string, deprel: string],
): Buffer {
  const blocks = sentences.map(({ words }) =>
    words.map(({ form }, at) => {
      const [upos, head, deprel] = parse(at);
      return `${[at + 1, form, '_', upos, '_', '_', head, deprel, '_', '_'].join('\t')}\n`;
    }),
  );
  return Buffer.from(blocks.map((block) => `${block.join('')}\n`).join(''));
}
