/** Words each question so that the answer comes in the form that the task extracts. */
import type { TaskManifest } from '../model/index.js';
import type { Question } from './questions.js';

/** How to ask for an answer, by the name of the rule that takes it. */
const ENDINGS: Partial<Record<string, string>> = {
  'last-number': 'End with the answer, as a number.',
  'flexible-extract': 'End with a line "#### N", where N is the answer, as a number.',
  'strict-match': 'End with a line "#### N", where N is the answer, as a number.',
  'answer-is': 'End with "The answer is (X)", where X is the letter of your choice.',
  'mmlu-pro': 'End with "The answer is (X)", where X is the letter of your choice.',
  'inspect-choice': 'End with a line "ANSWER: X", where X is the letter of your choice.',
  'inspect-letter': 'End with a line "ANSWER: X", where X is the letter of your choice.',
  'inspect-word': 'End with a line "ANSWER: X", where X is the answer, as one word.',
  'inspect-line': 'End with a line "ANSWER: X", where X is the answer alone.',
};

/** The rule of the metric that counts, if it finds the answer within a longer text. */
export function ruleOf({ metrics }: TaskManifest): string | undefined {
  const rule = metrics.find(({ averaged }) => averaged)?.options.extract;
  return typeof rule === 'string' && rule !== 'exact-letter' ? rule : undefined;
}

const letterOf = (at: number): string => String.fromCharCode(65 + at);

function posed({ question, choices }: Question): string {
  const listed = choices.map((choice, at) => `\n${letterOf(at)}. ${choice}`);
  return `Question: ${question}${listed.join('')}\nAnswer:`;
}

export function generationPrompt(task: TaskManifest, question: Question): string {
  const rule = ruleOf(task);
  const alone = task.type === 'multiple-choice' ? 'the letter of your choice' : 'the answer';
  const instruction =
    rule === undefined
      ? `Reply with ${alone} and nothing else.`
      : (ENDINGS[rule] ?? `Give ${alone} so that this regular expression finds it: ${rule}`);
  return `Answer the question. ${instruction}\n\n${posed(question)}`;
}

const normalises = ({ metrics }: TaskManifest): boolean =>
  metrics.some(({ id }) => id === 'accuracy-norm');

/** Whether the choices are best compared by their log-likelihoods, where a tool can do that. */
export const suitsLikelihoods = (task: TaskManifest, questions: Question[]): boolean =>
  (normalises(task) || ruleOf(task) === undefined) &&
  questions.every(({ choices }) => choices.length > 1);

/** `accuracy-norm` divides by the length of a choice's text, so the model must be asked for that text. */
export function likelihoodPrompt(
  task: TaskManifest,
  question: Question,
): { prompt: string; continuations: string[] } {
  return normalises(task)
    ? { prompt: posed({ ...question, choices: [] }), continuations: question.choices }
    : { prompt: posed(question), continuations: question.choices.map((_, at) => letterOf(at)) };
}
