import type { Schemas } from '@holdout/client';
import { interval, score } from '../ui/format.js';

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

/** Its address names version and basis, so it shows the same numbers after a correction or a reveal. */
export function citation(
  { id, name, team, receivedAt, benchmark }: Schemas['Submission'],
  { version, basis, score: summary }: Schemas['Result'],
  title: string,
  origin: string,
): string {
  const part = { all: '', public: ', public part (provisional)', private: ', private part' }[basis];
  const note = `Median ${score(summary.median, basis)} (95% interval ${interval(summary.interval, basis)}), test set version ${version}${part}`;
  return [
    `@misc{${benchmark}-${id.slice(0, 8)},`,
    `  author = {{${latex(team.name)}}},`,
    `  title = {{${latex(`${name} on ${title}`)}}},`,
    `  year = {${receivedAt.slice(0, 4)}},`,
    `  note = {${latex(note)}},`,
    `  url = {${origin}/entries/${id}?version=${version}${basis === 'all' ? '' : `&basis=${basis}`}}`,
    '}',
  ].join('\n');
}
