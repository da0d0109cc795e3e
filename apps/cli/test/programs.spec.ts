import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { DEFAULT_LIMITS, fileSource, readTree } from '@holdout/formats';
import { repositoryRoot } from '@holdout/testing';
import { packSubmission } from '../src/local/pack.js';
import { localScorer } from '../src/local/scorer.js';

const scratch = mkdtempSync(join(tmpdir(), 'holdout-programs-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function write(files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(scratch, name)), { recursive: true });
    writeFileSync(join(scratch, name), text);
  }
}

it("scores the manual's example without a sandbox", async () => {
  const page = readFileSync(join(repositoryRoot, 'docs/organisers/own-scorer.md'), 'utf8');
  const block = (language: string) => page.split(`\`\`\`${language}\n`)[1].split('```')[0];
  write({
    'benchmark.yaml': block('yaml'),
    'scorer/score.py': block('python'),
    'gold.csv': 'id,length\na,1\nb,2\nc,3\nd,4\n',
    'baseline.csv': 'id,length\nd,2\nc,2\nb,2\na,2\n',
  });
  const score = await localScorer(scratch, { sandbox: false });
  const { median, interval } = (await score([join(scratch, 'baseline.csv')])).result!.score;
  // The errors are 1, 0, 1 and 2, so Student's interval is 1 ± 3.18 √(2/3) / 2.
  expect(median).toBe(1);
  expect(Math.abs(interval[1] - 2.3)).toBeLessThan(0.1);
});

it('uploads every file of a folder that a program may read', async () => {
  const names = ['README.md', 'a/1.npy', 'answer', 'config.json'];
  write(Object.fromEntries(names.map((name) => [`run/${name}`, name])));
  const tasks = [{ name: 'T', type: 'program', aliases: [], files: [], optional: false }];
  const { uploads } = await packSubmission([join(scratch, 'run')], tasks, 1, join(scratch, 'out'));
  const packed = await readTree(fileSource(uploads[0].path), DEFAULT_LIMITS);
  expect(packed?.map(({ path }) => path)).toEqual(names);
});
