import type { Benchmark, ToldEvent } from '@holdout/backend';
import { escapeMarkup } from '@holdout/formats';

const element = (name: string, text: string): string =>
  `<${name}>${text.split(/\r?\n/).map(escapeMarkup).join('\n')}</${name}>`;

const link = (rel: string, type: string, url: string): string =>
  `<link rel="${rel}" type="${type}" href="${escapeMarkup(url)}"/>`;

const updatedOf = ({ at, editedAt }: ToldEvent): string => editedAt ?? at;

/**
 * An Atom document (RFC 4287). Its ids name no host, so they outlast a move of the site. Titles and
 * contents have Atom's default type, plain text, so no reader takes a user's words for HTML.
 */
export function atomFeed(benchmark: Benchmark, events: ToldEvent[], site: string): string {
  const { id, slug, title, createdAt } = benchmark;
  const updated = [createdAt.toISOString(), ...events.map(updatedOf)].reduce((a, b) =>
    a > b ? a : b,
  );
  const entries = events.flatMap((event) => [
    '<entry>',
    element('id', `urn:uuid:${event.id}`),
    element('title', event.title),
    element('published', event.at),
    element('updated', updatedOf(event)),
    `<category term="${event.type}"/>`,
    link('alternate', 'text/html', site + event.path),
    element('content', event.text),
    '</entry>',
  ]);
  return [
    '<?xml version="1.0" encoding="utf-8"?>',
    '<feed xmlns="http://www.w3.org/2005/Atom">',
    element('id', `urn:uuid:${id}`),
    element('title', title),
    element('subtitle', 'News and new leaders'),
    element('updated', updated),
    `<author>${element('name', title)}</author>`,
    link('self', 'application/atom+xml', `${site}/api/v1/benchmarks/${slug}/feed.atom`),
    link('alternate', 'text/html', `${site}/benchmarks/${slug}`),
    ...entries,
    '</feed>\n',
  ].join('\n');
}
