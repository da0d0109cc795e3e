import { counted, type Problem } from '@holdout/formats';
import type { MetricSpec, TaskRules } from '../model/index.js';

const CHECKS = [
  {
    pattern: /[\u3040-\u30ff\u4e00-\u9fff\u0e00-\u0e7f]{6}/,
    affects: ({ id, options }: MetricSpec): boolean =>
      id === 'bleu' && options.tokenize !== 'zh' && options.tokenize !== 'char',
    message:
      'are in a script without spaces. Give bleu `tokenize: zh` for Chinese, or else `tokenize: char`.',
  },
  {
    pattern: /[^\P{L}\p{Script=Latin}]{4}/u,
    affects: ({ id }: MetricSpec): boolean => id.startsWith('rouge'),
    message: 'are not in the Latin script, and ROUGE sees only a to z and digits. Use chrf.',
  },
];

/** Warns of metrics whose tokeniser does not fit the gold's texts. It quotes none of them. */
export function unfitTokenisers(task: TaskRules, file: string, texts: string[]): Problem[] {
  return CHECKS.flatMap(({ pattern, affects, message }) => {
    if (!task.metrics.some(affects)) return [];
    const count = texts.filter((text) => pattern.test(text)).length;
    if (count < texts.length / 2) return [];
    const share = `${counted(count)} of ${counted(texts.length, 'reference')}`;
    return { code: 'unfit-tokeniser', file, message: `${share} ${message}` };
  });
}
