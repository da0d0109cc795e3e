import { EXCESSES, MEMORY_CAPS, pushTarget } from '../support/excesses.js';
import { column } from '../support/files.js';
import { ADMIN_TOKEN, Site } from '../support/site.js';

// The limits on an evaluation's time and memory are in recovery.spec.ts.
let site: Site;
const target = () => ({ url: site.url, token: ADMIN_TOKEN });

beforeAll(async () => {
  site = await Site.create({ ...MEMORY_CAPS, HOLDOUT_RATE_LIMIT: 'off' });
  expect(await pushTarget(target())).toEqual([]);
});

it.each(EXCESSES)('refuses $name by name, in capped memory', async ({ prepare, code, says }) => {
  const problems = await (await prepare())(target());
  expect(problems).toContainEqual(
    expect.objectContaining({ code, message: expect.stringMatching(says) }),
  );
});

it('scores a submission after all that', async () => {
  const files = { 'pets.tsv': column('prediction', ['cat', 'cat']) };
  expect((await site.submit(ADMIN_TOKEN, 'pets', files)).status).toBe('scored');
});
