import { AWKWARD_NAMES, compileLatex, itWithLatex } from '@holdout/testing';
import { citation } from '../src/entry/citation.js';

itWithLatex('cites entries with awkward names through BibTeX and pdflatex', () => {
  const result: any = {
    version: 1,
    basis: 'public',
    precision: { decimals: 1 },
    score: { median: -1, interval: [-2, Number.MAX_VALUE] },
  };
  const entries = AWKWARD_NAMES.map((name, at) => {
    const entry: any = {
      id: `${at}`,
      benchmark: 'b',
      name,
      shownAs: name,
      receivedAt: '2027',
      phase: 'main',
      track: 'main',
    };
    return citation(entry, result, name, 'https://example.org');
  });
  const body = '\\nocite{*}\\bibliographystyle{plain}\\bibliography{cited}';
  const text = compileLatex(body, { bibtex: entries.join('\n') });
  expect(text).toContain('β-VAE. β-VAE on β-VAE');
  expect(text).toContain('⟨U+5317⟩⟨U+4EAC⟩');
  expect(text.match(/2027/g)).toHaveLength(AWKWARD_NAMES.length);
});
