import type { Schemas } from '@holdout/client';
import { escapeMarkup } from '@holdout/formats';

export interface Section extends Pick<Schemas['Overview'], 'phase' | 'basis' | 'sealed' | 'total'> {
  /** Without one, it is the overview of all tracks. */
  track?: string;
  /** HTML, as the server exports it. */
  table: string;
  links: { name: string; path: string; words: string }[];
}

const STYLE = `
  :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
  body { max-width: 90rem; margin: 2rem auto; padding: 0 1rem; }
  .description { max-width: 45rem; }
  .board { overflow-x: auto; }
  .board p, footer { font-size: 0.85rem; overflow-wrap: anywhere; }
  table { border-collapse: collapse; width: 100%; }
  th, td { padding: 0.3rem 0.6rem; text-align: left; border-bottom: 1px solid #8886; }
  .number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
`;

/** The folder of the organiser's pages, as Markdown. */
export const PAGES = 'pages';

const PARTS = { all: '', public: 'public part', private: 'private part' };

/** One page that needs no script and no other file. The description's Markdown stays as written. */
export function indexPage(benchmark: Schemas['Benchmark'], sections: Section[], now: Date): string {
  const title = escapeMarkup(benchmark.title);
  const paragraphs = benchmark.description.split(/\n\s*\n/).filter((text) => text.trim());
  const pages = (benchmark.pages ?? []).map(
    (page) =>
      ` · <a href="${PAGES}/${encodeURIComponent(page.name)}.md">${escapeMarkup(page.title)}</a>`,
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="content-security-policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${STYLE}</style>
</head>
<body>
<main>
<h1>${title}</h1>
${paragraphs.map((text) => `<p class="description">${escapeMarkup(text)}</p>`).join('\n')}
${sections.map(section).join('\n')}
</main>
<footer>Exported from Holdout on ${now.toISOString().slice(0, 10)}. <a href="benchmark.json">Rules and tasks</a>${pages.join('')}</footer>
</body>
</html>
`;
}

function section({ phase, track, basis, sealed, total, table, links }: Section): string {
  const names = [
    phase !== 'main' && `phase ${phase}`,
    track !== undefined && track !== 'main' && `track ${track}`,
    PARTS[basis],
  ];
  const title = [track === undefined ? 'Overview' : 'Leaderboard', ...names.filter(Boolean)].join(
    ', ',
  );
  const heading = `<h2>${escapeMarkup(title)}</h2>`;
  if (sealed) return `${heading}\n<p>This board was sealed when it was exported.</p>`;
  if (total === 0) return `${heading}\n<p>No entries.</p>`;
  const files = links.map(
    ({ name, words }) => `<a href="${encodeURIComponent(name)}">${words}</a>`,
  );
  const region = `<div class="board" role="region" aria-label="${escapeMarkup(title)}" tabindex="0">`;
  return `${heading}\n${region}\n${table}</div>\n<p>${files.join(' · ')}</p>`;
}
