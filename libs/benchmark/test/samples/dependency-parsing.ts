import type { Sample } from './sample.js';

/** One sentence's lines, from each word's form, tag, head and relation. */
export const conllu = (words: string[]) =>
  words
    .map((word, at) => {
      const [form, upos, head, deprel] = word.split(' ');
      return `${[at + 1, form, '_', upos, '_', '_', head, deprel, '_', '_'].join('\t')}\n`;
    })
    .join('');

export const treebank = (sentences: string[][]) =>
  sentences.map((words) => `${conllu(words)}\n`).join('');

export const GOLD = [
  ['Her PRON 2 nmod:poss', 'dog NOUN 3 nsubj', 'barks VERB 0 root', '. PUNCT 3 punct'],
  ['Zoë PROPN 2 nsubj', 'left VERB 0 root'],
  ['# SYM 2 dep', '" PUNCT 0 root'],
];
/** Of eight words, one has the wrong tag, one the wrong head and one the wrong relation. */
export const PREDICTED = [
  ['Her PRON 2 nmod', 'dog NOUN 3 obj', 'barks VERB 0 root', '. PUNCT 2 punct'],
  ['Zoë NOUN 2 nsubj', 'left VERB 0 root'],
  GOLD[2],
];

const NO_WORD = '\t_'.repeat(8);

export const samples: Sample[] = [
  {
    name: 'CoNLL-U',
    task: {
      name: 'UD',
      type: 'dependency-parsing',
      metrics: 'las',
      report: ['uas', 'upos'],
      gold: 'gold.conllu',
    },
    gold: {
      'gold.conllu': `# sent_id = a\n1-2\tHerdog${NO_WORD}\n${conllu(GOLD[0])}4.1\tran${NO_WORD}\n\n${treebank(GOLD.slice(1))}`,
    },
    predictions: { 'UD.conllu': treebank(PREDICTED) },
    score: 75,
  },
];
