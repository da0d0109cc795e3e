import { posix } from 'node:path';
import { quote } from '@holdout/formats';
import {
  slugOf,
  type PageDefinition,
  type Report,
  type WrittenDefinition,
} from '../model/index.js';

/** A page's name and title come from its file's name, unless they are given. */
export function resolvePages({ pages = [] }: WrittenDefinition, report: Report): PageDefinition[] {
  const resolved = pages.map(({ file, title, name }, at) => {
    const stem = posix.parse(file.replaceAll('\\', '/')).name;
    return {
      name: name?.toLowerCase() ?? slugOf(stem, `page-${at + 1}`),
      title: title ?? titleOf(stem),
      file,
    };
  });
  resolved.forEach(({ name }, at) => {
    const first = resolved.findIndex((page) => page.name === name);
    if (first === at) return;
    const message = `${quote(resolved[first].file)} has the address ${quote(name)} too. Give one of them another \`name\`.`;
    report(['pages', at], 'repeated-name', message);
  });
  return resolved;
}

function titleOf(stem: string): string {
  const words = [...stem.replace(/[-_]+/g, ' ').replace(/\bfaq\b/i, 'FAQ')].slice(0, 40);
  return words.join('').replace(/^./u, (first) => first.toUpperCase());
}
