// Follows docs/tutorial.md in one shell. Each `sh` block must succeed, and print the lines of the
// `text` block after it, in their order. There, `…` stands for any value and spacing is free.
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { repositoryRoot } from '@holdout/testing';
import { Child, startHoldout, temporaryFolder } from '../support/processes.js';

const END_OF_STEP = '-- end of step --';

const read = (path: string) => readFileSync(join(repositoryRoot, path), 'utf8');
const linesOf = (text: string) =>
  text
    .split('\n')
    .map((line) => line.trim().replace(/\s+/g, ' '))
    .filter(Boolean);

const blocks = [...read('docs/tutorial.md').matchAll(/^```(\w*)\n(.*?)^```$/gms)].map(
  ([, language, text]) => ({ language, text }),
);
const [start, ...steps] = blocks.flatMap(({ language, text }, at) => {
  if (language !== 'sh') return [];
  const shown = blocks[at + 1]?.language === 'text' ? linesOf(blocks[at + 1].text) : [];
  return [{ commands: text, title: linesOf(text).at(0), shown }];
});

function fits(printed: string, shown: string) {
  const parts = shown.split('…').map((part) => part.replace(/[^\w ]/g, '\\$&'));
  return new RegExp(`^${parts.join('.+')}$`).test(printed);
}

function notPrinted(shown: string[], output: string) {
  const missing = [...shown];
  for (const line of linesOf(output)) {
    if (missing.length > 0 && fits(line, missing[0])) missing.shift();
  }
  return missing;
}

/** What each step printed, up to the first that failed. */
let outputs: string[];

beforeAll(async () => {
  const clone = join(temporaryFolder(), 'clone');
  mkdirSync(clone);
  symlinkSync(join(repositoryRoot, 'dist'), join(clone, 'dist'));
  // What `npm start` runs, less the demo's benchmarks: they are slow, and demo.spec.ts covers them.
  const server = startHoldout(['serve'], { PORT: '0' }, clone);
  const [, url] = await server.prints(/listening at (\S+)\n/);

  const script = steps.map(({ commands }) => `${commands}echo '${END_OF_STEP}'\n`).join('');
  const env = {
    PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
    HOLDOUT_URL: url,
    XDG_CONFIG_HOME: temporaryFolder(),
  };
  const shell = new Child('bash', ['-ec', `exec 2>&1\n${script}`], { cwd: clone, env });
  shell.process.stdin.end();
  const code = await shell.exit;
  outputs = shell.stdout.split(END_OF_STEP);
  if (code !== 0) throw new Error(`"${steps[outputs.length - 1].title}" failed:${outputs.at(-1)}`);
}, 180_000);

it('starts with the command that this test stands in for', () => {
  expect(start.commands).toBe('npm start\n');
  expect(JSON.parse(read('package.json')).scripts.start).toBe('node dist/cli.js serve --demo');
});

it('has no block that is neither run nor compared', () => {
  const results = steps.filter(({ shown }) => shown.length > 0);
  expect(1 + steps.length + results.length).toBe(blocks.length);
});

it('brings no warning, at which a terminal would stop and ask', () => {
  expect(outputs.flatMap(linesOf).filter((line) => line.startsWith('warning:'))).toEqual([]);
});

it.each(steps.map((step, at) => ({ ...step, at })).filter(({ shown }) => shown.length > 0))(
  '$title prints what the page shows',
  ({ shown, at }) => {
    const output = outputs[at];
    expect({ output, missing: notPrinted(shown, output) }).toEqual({ output, missing: [] });
  },
);
