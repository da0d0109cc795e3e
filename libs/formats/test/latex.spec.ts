import { AWKWARD_NAMES, compileLatex, itWithLatex } from '@holdout/testing';
import { latexText, writeTable } from '../src/index.js';

const latex = (table) => writeTable(table, 'latex');
const count = (length: number) => Array.from({ length }, (_, at) => at);

itWithLatex('is checked by a compiler that notices an overfull box', () => {
  expect(() => compileLatex('\\noindent\\rule{400pt}{1pt}')).toThrow('Overfull');
});

itWithLatex('sets awkward names in cells, headers, captions and notes', () => {
  const tables = AWKWARD_NAMES.flatMap((name) =>
    [true, false].map((float) =>
      latex({
        header: [name, name],
        subheader: [name, name],
        rows: count(2).map(() => [name, { figure: '-1.5', bold: true, mark: '†*' }]),
        caption: name,
        notes: [name],
        float,
      }),
    ),
  );
  const text = compileLatex(tables.join('\\clearpage\n'));
  expect(text).toContain('β-VAE');
  expect(text).toContain('[1] first');
  expect(text).toContain('* starred');
  expect(text).toContain('⟨U+5317⟩⟨U+4EAC⟩');
  expect(text).toContain('is shown as its Unicode code point');
});

itWithLatex('prints different names differently', () => {
  const pages = AWKWARD_NAMES.map((name) => `\\raggedright ${latexText(name)}\\newpage`);
  const printed = compileLatex(`\\pagestyle{empty}${pages.join('\n')}`).split('\f');
  expect(new Set(printed.filter(Boolean)).size).toBe(AWKWARD_NAMES.length);
});

itWithLatex('can set whatever it writes for a character', () => {
  const characters = count(0x2300).map((point) => String.fromCodePoint(point));
  const spelt = characters.map(latexText).filter((code) => !code.includes('U+'));
  expect(spelt.length).toBeGreaterThan(400);
  compileLatex(`\\raggedright ${spelt.join('\n')}`);
});

itWithLatex.each(['10pt', '12pt', 'twocolumn'])(
  'loses no figure of a long and wide table, at %s',
  (option) => {
    const figure = (row: number, column: number) => `${row + 100}.${column + 10}`;
    const table = latex({
      header: ['System', ...count(30).map((column) => `task_number_${column}`)],
      rows: count(70).map((row) => [
        `System ${row}`,
        ...count(30).map((column) => ({ figure: figure(row, column), spread: '[1.0, 2.0]' })),
      ]),
      caption: 'Many tasks.',
      notes: ['bleu|nrefs:1|case:mixed|eff:no|tok:13a|smooth:exp|v1'.repeat(150)],
      float: true,
    });
    const preamble = `\\documentclass[${option}]{article}\\usepackage{graphicx,booktabs}`;
    expect(new Set(compileLatex(table, { preamble }).match(/\d{3}\.\d\d/g)).size).toBe(70 * 30);
  },
);

itWithLatex('still goes inside a table of a document with no package, as in 0.1.0', () => {
  const table = latex({ header: ['Entry'], rows: [['a']], caption: 'Provisional.' });
  const body = `\\begin{table}${table}\\caption{Mine}\\end{table}`;
  const text = compileLatex(body, { preamble: '\\documentclass{article}' });
  expect(text).toMatch(/Provisional\.\s+Entry\s+a\s+Table 1: Mine/);
});
