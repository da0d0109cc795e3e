interface WithPages {
  slug: string;
  pages?: { name: string; file: string }[];
}

/** The path of the page whose file a relative link names, as `../faq.md#quota` does. */
export function pagePath({ slug, pages = [] }: WithPages, href: string): string | undefined {
  if (/^([a-z][a-z\d+.-]*:|\/\/)/i.test(href)) return undefined;
  const linked = href.replace(/[?#].*/, '').replace(/.*\//, '');
  // The Markdown parser has percent-encoded the address.
  const named = pages.filter(({ file }) => encodeURI(file) === linked);
  return named.length === 1 ? `/benchmarks/${slug}/pages/${named[0].name}` : undefined;
}
