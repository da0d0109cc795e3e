import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const isInstalled = (program: string) => !spawnSync(program, ['-v']).error;

/** Without TeX these tests are reported as skipped, except in CI, where they fail. */
export const itWithLatex =
  process.env.CI || ['pdflatex', 'pdftotext'].every(isInstalled) ? it : it.skip;

interface Options {
  preamble?: string;
  /** The content of `cited.bib`, for a body that has a bibliography. */
  bibtex?: string;
}

/**
 * Compiles `body` in a plain article, and returns the text of the PDF. It fails on an error, on
 * anything that runs off the page, and on a character that the font lacks.
 */
export function compileLatex(body: string, options: Options = {}): string {
  const { preamble = '\\documentclass{article}\\usepackage{graphicx,booktabs}', bibtex } = options;
  const cwd = mkdtempSync(join(tmpdir(), 'holdout-latex-'));
  const run = (program: string, ...args: string[]) => {
    const { status, stdout, error } = spawnSync(program, args, { cwd, encoding: 'utf8' });
    if (status !== 0) throw error ?? new Error(`${program} failed:\n${stdout.slice(-1500)}`);
  };
  const pdflatex = () =>
    run('pdflatex', '-interaction=nonstopmode', '-halt-on-error', '-no-shell-escape', 'paper.tex');
  try {
    const source = [preamble, '\\begin{document}', body, '\\end{document}'];
    writeFileSync(join(cwd, 'paper.tex'), source.join('\n'));
    pdflatex();
    if (bibtex) {
      writeFileSync(join(cwd, 'cited.bib'), bibtex);
      run('bibtex', 'paper');
      pdflatex();
    }
    const log = readFileSync(join(cwd, 'paper.log'), 'latin1');
    expect(log.match(/^.*(Overfull|Float too large|Missing character).*$/gm) ?? []).toEqual([]);
    run('pdftotext', '-layout', 'paper.pdf');
    return readFileSync(join(cwd, 'paper.txt'), 'utf8');
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** Names that have stopped pdflatex, run off its page, or could be mistaken for one another. */
export const AWKWARD_NAMES = [
  'β-VAE',
  'Β-VAE',
  'B-VAE',
  '北京',
  '南京',
  'Université Łódź, Gdańsk, Wałęsa, Nguyễn, Straße',
  'rocket 🚀',
  'rocket 👩‍🔬',
  'rocket',
  'rocket\u200b',
  'مرحبا שלום \u202eabc',
  '⟨U+5317⟩⟨U+4EAC⟩',
  'W'.repeat(200),
  '語'.repeat(200),
  'a very long name '.repeat(12),
  String.raw`\input{x} $a_b^c$ & 5% #1 ~ <|> "q" }{ ^^41 \\ \par`,
  '[1] first',
  '* starred',
  'a-b',
  'a--b',
  'a–b',
  "!` ?` ''",
  'line\n\nbreak\u0000\u007f',
];
