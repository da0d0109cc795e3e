import { join } from 'node:path';
import { folderOf } from '../support/files.js';
import { pets, PETS_GOLD, petsDefinition } from '../support/pets.js';
import { freePort, holdout, temporaryFolder } from '../support/processes.js';

describe('a bad configuration', () => {
  it('stops the start, naming each variable and none of their values', async () => {
    const env = { PORT: 'eighty', DATABASE_URL: 'mysql://u:hunter2@h/d', HOLDOUT_MAX_SEEDS: '0' };
    const { code, stderr } = await holdout(['serve'], env, temporaryFolder());
    expect(code).toBe(1);
    for (const name of [...Object.keys(env), 'HOLDOUT_SECRET']) expect(stderr).toContain(name);
    expect(stderr).not.toContain('hunter2');
  });

  it('includes a database that does not answer', async () => {
    const DATABASE_URL = `postgres://u:hunter2@127.0.0.1:${await freePort()}/d`;
    const env = { DATABASE_URL, HOLDOUT_SECRET: 'x'.repeat(32) };
    const { code, stderr } = await holdout(['api'], env, temporaryFolder());
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^Cannot connect to DATABASE_URL/)]);
    expect(stderr).not.toContain('hunter2');
  });

  it('includes a worker without a database', async () => {
    const { code, stderr } = await holdout(['worker'], {}, temporaryFolder());
    expect([code, stderr]).toEqual([1, expect.stringContaining('DATABASE_URL is required')]);
  });
});

describe('--json prints one value on failure too', () => {
  const benchmark = () =>
    folderOf({ 'benchmark.yaml': JSON.stringify(petsDefinition('pets')), ...PETS_GOLD });

  it('for wrong usage', async () => {
    expect(await holdout(['score', '--json'])).toMatchObject({ code: 2, json: { code: 'usage' } });
  });

  it('for a server that is not there', async () => {
    const env = { HOLDOUT_URL: `http://127.0.0.1:${await freePort()}` };
    expect(await holdout(['board', 'pets', '--json'], env)).toMatchObject({
      code: 1,
      json: { code: 'server-unreachable' },
    });
  });

  it('for predictions that are not there', async () => {
    const missing = join(temporaryFolder(), 'missing');
    expect(await holdout(['score', '--benchmark', benchmark(), missing, '--json'])).toMatchObject({
      code: 1,
      json: { status: 'rejected', problems: [{ code: 'missing-file' }] },
    });
  });

  it('for a gold file that is not there', async () => {
    const folder = folderOf({ 'benchmark.yaml': JSON.stringify(petsDefinition('pets')) });
    const args = ['score', '--benchmark', folder, folderOf(pets(5)), '--json'];
    expect(await holdout(args)).toMatchObject({
      code: 1,
      json: { problems: [{ line: 1, message: expect.stringContaining('pets.tsv') }] },
    });
  });
});
