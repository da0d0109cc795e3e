import { parse } from 'csv-parse/sync';
import { writeTable } from '../src/index.js';

const table = (name: string) => ({
  header: ['Entry', 'MCC'],
  rows: [[name, { figure: '-3.5' }]],
  notes: ['a\nb_c'],
});

describe('CSV', () => {
  it.each(['=1+1', '+1', '-1', '@SUM(A1)', ' =1', '\t=1', '＝1'])('defuses %j', (name) => {
    expect(parse(writeTable(table(name), 'csv'))[1][0]).toMatch(/^'/);
  });

  it('defuses a formula that a split at semicolons would set free', () => {
    expect(writeTable(table('a;=1'), 'csv')).toContain(`"a;'=1"`);
  });

  it('leaves other text, and negative figures, as they are', () => {
    const name = 'BERT, "large"\nv-2';
    expect(parse(writeTable(table(name), 'csv'))).toEqual([
      ['Entry', 'MCC'],
      [name, '-3.5'],
    ]);
  });
});

it('escapes Markdown', () => {
  expect(writeTable(table('a|b <img> [x](y)\n*z*'), 'markdown').split('\n')).toEqual([
    '| Entry | MCC |',
    '| --- | ---: |',
    String.raw`| a\|b \<img\> \[x\](y) \*z\* | -3.5 |`,
    '',
    String.raw`a b\_c`,
    '',
  ]);
});

it('escapes LaTeX', () => {
  const lines = writeTable(table(String.raw`[a_b] & 5% \input{x}^^`), 'latex').split('\n');
  expect(lines).toContain(String.raw`\begin{tabular}{lr}`);
  expect(lines).toContain(
    String.raw`{[}a\_b] \& 5\% \textbackslash{}input\textbraceleft{}x\textbraceright{}\textasciicircum{}\textasciicircum{} & $-$3.5 \\`,
  );
  expect(lines).toContain(String.raw`{\footnotesize\raggedright\noindent a b\_c\par}`);
});

it('keeps text as text in HTML', () => {
  const html = writeTable({ ...table('<script>&'), notes: ['<b>'] }, 'html');
  expect(html).toContain('<tr><td>&#60;script&#62;&#38;</td><td class="number">-3.5</td></tr>');
  expect(html).toContain('<p>&#60;b&#62;</p>');
});
