import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { repositoryRoot } from '@holdout/testing';
import type { Command } from 'commander';
import { program } from '../src/program.js';

const read = (path: string) => readFileSync(join(repositoryRoot, path), 'utf8');
const filesIn = (folder: string) =>
  readdirSync(join(repositoryRoot, folder), { recursive: true, encoding: 'utf8' }).map((name) =>
    join(folder, name),
  );
const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...filesIn('docs').filter((path) => path.endsWith('.md')),
];

const found = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map(([, first]) => first);
const anchors = (page: string) =>
  found(read(page), /^#+ (.*)/gm).map((title) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

function leadsNowhere(page: string, link: string) {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(page), path) : page;
  if (!existsSync(join(repositoryRoot, target))) return true;
  return anchor !== undefined && !anchors(target).includes(anchor);
}

/** The words of a command line that are neither its verbs, its flags nor arguments. */
function unknownWords(line: string) {
  const words = line.split(' ');
  let command: Command = program;
  while (command.commands.length > 0 && /^[a-z]/.test(words[0] ?? '')) {
    const verb = words.shift();
    const next = command.commands.find((one) => one.name() === verb);
    if (!next) return [`${line}: ${verb}`];
    command = next;
  }
  return found(words.join(' '), /(?<![\w-])(--[a-z][a-z-]*)/g)
    .filter((flag) => !command.options.some(({ long }) => long === flag))
    .map((flag) => `${line}: ${flag}`);
}

describe.each(PAGES)('%s', (page) => {
  it('links to pages and sections that exist', () => {
    const links = found(read(page), /\]\((?!https?:)([^)\s]+)\)/g);
    expect(links.filter((link) => leadsNowhere(page, link))).toEqual([]);
  });

  it('shows commands, flags and scripts that exist', () => {
    const text = read(page);
    expect(
      found(text, /(?:^|`)(?:holdout|node dist\/cli\.js) ([^`#\n]+)/gm).flatMap(unknownWords),
    ).toEqual([]);
    const { scripts } = JSON.parse(read('package.json'));
    expect(found(text, /npm run ([\w:]+)/g).filter((name) => !(name in scripts))).toEqual([]);
  });
});

it('leads from the README to every page', () => {
  const reached = new Set(['README.md']);
  for (const page of reached) {
    for (const path of found(read(page), /\]\((?!https?:)([^)#\s]+\.md)/g)) {
      reached.add(join(dirname(page), path));
    }
  }
  expect(PAGES.filter((page) => !reached.has(page))).toEqual([]);
});

it('has every page that the code cites', () => {
  const cited = ['apps', 'libs', 'e2e', 'bench', 'scripts']
    .flatMap((folder) => filesIn(folder).filter((path) => /\.(tsx?|js)$/.test(path)))
    .concat('eslint.config.js')
    .flatMap((path) => found(read(path), /\b(docs\/[\w/-]+\.md)/g));
  expect(cited.length).toBeGreaterThan(1);
  expect(cited.filter((path) => !PAGES.includes(path))).toEqual([]);
});

it("lists every setting in the operator's guide", () => {
  const settings = found(read('libs/backend/src/config/config.ts'), /^ {2}([A-Z][A-Z_\d]+): /gm);
  expect(settings).toContain('HOLDOUT_S3_BUCKET');
  expect(
    settings.filter((name) => !read('docs/operators/operating.md').includes(`\`${name}\``)),
  ).toEqual([]);
});
