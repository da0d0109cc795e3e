import { itWithSandbox } from '@holdout/testing';
import { accountsOf, newAddress, PASSWORD, sorted, sql, times } from './support/accounts.js';
import { pets, pushPets } from './support/pets.js';
import {
  accuracy,
  answers,
  goldTable,
  labelling,
  LABELS,
  rightIn,
  zip,
} from './support/programs.js';
import { form, Site, stack } from './support/site.js';

let site: Site;
beforeAll(async () => {
  site = await Site.create({ HOLDOUT_TRUST_PROXY: '127.0.0.1' });
  await pushPets(site, 'pets');
});

const { linkFor, login, member, redeem, signIn } = accountsOf(() => site);
const hasRows = stack !== 'embedded';

const from = (address: string) => ({ 'x-forwarded-for': address });
const CAMPUS = from('198.51.100.7');
const limited = (whose: string) => ({
  status: 429,
  body: { code: 'rate-limited', detail: expect.stringContaining(whose) },
});
/** A request that counts against the upload limit, but gives the server nothing to score. */
const emptyUpload = (token: string, headers = {}) =>
  site.call('benchmarks/pets/submissions', { token, headers, json: {} });

it('stops guesses at one account, but not its neighbour, nor its owner after a reset', async () => {
  const [{ email }, neighbour] = [await member(), await member()];
  for (let good = 0; good < 11; good++) expect((await signIn(email)).status).toBe(200);
  const guesses = await times(12, () => signIn(email, 'a guess'));
  expect(sorted(guesses)).toEqual([...Array(10).fill(401), 429, 429]);
  const refused = await signIn(email, PASSWORD, from('203.0.113.1'));
  expect(refused).toMatchObject(limited('for this account'));
  expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(800);
  expect((await login(email)).status).toBe(429);
  expect((await signIn(neighbour.email)).status).toBe(200);
  await redeem(await linkFor(email));
  expect((await signIn(email)).status).toBe(200);
});

it('stops uploads by one account and from one address, for a while', async () => {
  const [token, neighbour] = [await site.user(), await site.user()];
  expect(sorted(await times(100, () => emptyUpload(token)))).toEqual(Array(100).fill(415));
  expect(await site.upload(token, 'pets', pets(1))).toMatchObject(limited('for this account'));
  expect((await site.upload(neighbour, 'pets', pets(2))).status).toBe(202);
  if (hasRows) {
    // An account's count stops at 100, so this changes only the count of the network address.
    await sql(site, 'UPDATE rate_windows SET attempts = 1999 WHERE attempts > 100');
    expect((await emptyUpload(neighbour)).status).toBe(415);
    expect(await emptyUpload(neighbour)).toMatchObject(limited('from this network address'));
    expect((await emptyUpload(neighbour, CAMPUS)).status).toBe(415);
    await sql(site, 'UPDATE rate_windows SET expires_at = now()');
    expect((await emptyUpload(token)).status).toBe(415);
  }
});

// This hashes 300 passwords and restarts the server three times, so it gets a longer timeout.
it('goes by the address that a trusted proxy names, unless limits are off', async () => {
  const [{ email }, token] = [await member(), await site.user()];
  for (let batch = 0; batch < 30; batch++) {
    const guesses = await times(10, () => signIn(newAddress(), 'a guess', CAMPUS));
    expect(sorted(guesses)).toEqual(Array(10).fill(401));
  }
  for (let tries = 0; tries < 11; tries++) {
    expect(await signIn(email, PASSWORD, CAMPUS)).toMatchObject(
      limited('from this network address'),
    );
  }
  expect((await signIn(email, PASSWORD, from('203.0.113.1, 198.51.100.7'))).status).toBe(429);
  expect((await signIn(email, PASSWORD, from('203.0.113.1'))).status).toBe(200);

  await site.reconfigure({ HOLDOUT_RATE_LIMIT: 'off' });
  expect(sorted(await times(11, () => signIn(email, 'a guess', CAMPUS)))).toEqual(
    Array(11).fill(401),
  );
  expect(sorted(await times(101, () => emptyUpload(token)))).toEqual(Array(101).fill(415));

  for (const proxy of ['10.0.0.0/8', undefined]) {
    await site.reconfigure({ HOLDOUT_RATE_LIMIT: undefined, HOLDOUT_TRUST_PROXY: proxy });
    expect((await signIn(email, PASSWORD, CAMPUS)).status).toBe(200);
  }
}, 300_000);

itWithSandbox.each(['blind', 'rounded'])(
  'stops a team after 20 refusals by a program under %s',
  async (feedback) => {
    const slug = `probed-${feedback}`;
    const files = { 'gold.csv': goldTable(), scorer: await zip(accuracy()) };
    const nonsense = answers(LABELS.map(() => 'nonsense'));
    const [prober, neighbour] = [await site.user(), await site.user()];
    await site.push(labelling(slug, { feedback }), files);
    for (let sent = 0; sent < 20; sent++) {
      const { problems } = await site.submit(prober, slug, nonsense);
      expect(problems).toMatchObject([{ code: 'scorer-refused' }]);
    }
    const send = (query: string) =>
      site.call(`benchmarks/${slug}/submissions${query}`, {
        token: prober,
        body: form({ name: 'Next' }, rightIn(100)),
      });
    expect(await send('')).toMatchObject(limited("20 of your team's uploads"));
    expect((await send('?dryRun=true')).status).toBe(202);
    expect((await site.submit(neighbour, slug, rightIn(100))).status).toBe('scored');
  },
);
