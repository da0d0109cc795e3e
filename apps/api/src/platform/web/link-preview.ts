import { escapeMarkup } from '@holdout/formats';

/** What a chat or a search engine shows for a link. */
export interface LinkPreview {
  title: string;
  description: string;
  /** The path of the page's Atom feed, for feed readers. */
  feed?: string;
}

/** The preview of the page with these route parameters and query, if it has one. */
export type FindPreview = (
  params: { slug?: string; id?: string },
  query: unknown,
) => Promise<LinkPreview | undefined>;

/** Puts a preview's tags in place of a page's title. */
export function withPreview(page: string, preview: LinkPreview): string {
  const [title, description] = [preview.title, preview.description].map(escapeMarkup);
  const tags = [
    `<title>${title} · Holdout</title>`,
    `<meta property="og:title" content="${title}" />`,
    `<meta name="description" property="og:description" content="${description}" />`,
    '<meta property="og:site_name" content="Holdout" />',
    '<meta name="twitter:card" content="summary" />',
  ];
  if (preview.feed) {
    const href = escapeMarkup(preview.feed);
    tags.push(
      `<link rel="alternate" type="application/atom+xml" title="${title}" href="${href}" />`,
    );
  }
  return page.replace(/<title>.*<\/title>/, () => tags.join(''));
}
