import type { Schemas } from '@holdout/client';
import { latexText } from '@holdout/formats/tables';
import { hasInterval, namedInterval, score } from '../ui/format.js';

/**
 * The cited URL names version and basis, so it shows the same numbers after a correction or a reveal.
 * A team sees its own name and links on an anonymous entry, so neither may be cited.
 */
export function citation(
  { id, name, shownAs, late, receivedAt, benchmark, phase, track }: Schemas['Submission'],
  result: Schemas['Result'],
  title: string,
  origin: string,
): string {
  const { version, basis, score: summary } = result;
  const part = { all: '', public: ', public part (provisional)', private: ', private part' }[basis];
  const doubt = summary.intervalUnreliable && hasInterval(summary) ? ', unreliable' : '';
  // A benchmark that names no phase or track has one called main.
  const where = Object.entries({ phase, track })
    .map(([kind, one]) => (one === 'main' ? '' : `, ${kind} ${one}`))
    .join('');
  const note = `Median ${score(summary.median, result.precision)} (${namedInterval(summary, result.precision)}${doubt})${where}, test set version ${version}${part}${late ? ', late and not ranked' : ''}`;
  return [
    `@misc{${benchmark}-${id.slice(0, 8)},`,
    `  author = {{${latexText(shownAs)}}},`,
    `  title = {{${latexText(`${name} on ${title}`)}}},`,
    `  year = {${receivedAt.slice(0, 4)}},`,
    `  note = {${latexText(note)}},`,
    `  url = {${origin}/entries/${id}?version=${version}${basis === 'all' ? '' : `&basis=${basis}`}}`,
    '}',
  ].join('\n');
}
