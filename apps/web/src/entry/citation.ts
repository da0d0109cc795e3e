import type { Schemas } from '@holdout/client';
import { hasInterval, namedInterval, score } from '../ui/format.js';

const SPELT: Record<string, string> = {
  '\\': '\\textbackslash{}',
  // BibTeX counts braces, escaped ones too.
  '{': '\\textbraceleft{}',
  '}': '\\textbraceright{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  '−': '$-$',
  '∞': '$\\infty$',
};

const latex = (text: string): string =>
  text.replace(/[\\{}~^<>|−∞&%$#_]/g, (sign) => SPELT[sign] ?? `\\${sign}`);

/**
 * The cited URL names version and basis, so it shows the same numbers after a correction or a reveal.
 * A team sees its own name and links on an anonymous entry, so neither may be cited.
 */
export function citation(
  { id, name, shownAs, late, receivedAt, benchmark }: Schemas['Submission'],
  result: Schemas['Result'],
  title: string,
  origin: string,
): string {
  const { version, basis, score: summary } = result;
  const part = { all: '', public: ', public part (provisional)', private: ', private part' }[basis];
  const doubt = summary.intervalUnreliable && hasInterval(summary) ? ', unreliable' : '';
  const note = `Median ${score(summary.median, result.precision)} (${namedInterval(summary, result.precision)}${doubt}), test set version ${version}${part}${late ? ', late and not ranked' : ''}`;
  return [
    `@misc{${benchmark}-${id.slice(0, 8)},`,
    `  author = {{${latex(shownAs)}}},`,
    `  title = {{${latex(`${name} on ${title}`)}}},`,
    `  year = {${receivedAt.slice(0, 4)}},`,
    `  note = {${latex(note)}},`,
    `  url = {${origin}/entries/${id}?version=${version}${basis === 'all' ? '' : `&basis=${basis}`}}`,
    '}',
  ].join('\n');
}
