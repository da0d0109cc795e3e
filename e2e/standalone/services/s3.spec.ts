import { makeCertificates } from '../../support/certificates.js';
import { imitateS3 } from '../../support/imitated-s3.js';
import { hasServers } from '../../support/needs-servers.js';
import { pets, petsFile, pushPets } from '../../support/pets.js';
import {
  eventually,
  freePort,
  holdout,
  startHoldout,
  temporaryFolder,
} from '../../support/processes.js';
import { startPostgres } from '../../support/services.js';
import { ADMIN_TOKEN, Site } from '../../support/site.js';

const LEASE_SECONDS = 4;
const METHODS = ['PUT', 'GET', 'HEAD', 'DELETE'];

const notes = (count: number, text: (at: number) => string) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`notes/${at}.md`, text(at)]));

(hasServers || process.env.CI ? describe : describe.skip)('a site on a rented S3', () => {
  let s3: Awaited<ReturnType<typeof imitateS3>>;
  let usual: typeof s3.habits;
  let site: Site;
  let caFile: string;
  const blobKeys = () => [...s3.objects.keys()].filter((key) => /[\da-f]{64}$/.test(key));
  const scoreOf = async (files: Record<string, string>) =>
    (await site.submit(ADMIN_TOKEN, 'pets', files)).result.score.median;

  beforeAll(async () => {
    const certificates = makeCertificates(temporaryFolder());
    caFile = certificates.caFile;
    s3 = await imitateS3({ key: certificates.key, cert: certificates.cert });
    usual = { ...s3.habits };
    const PORT = String(await freePort());
    const env = {
      ...s3.env,
      PORT,
      DATABASE_URL: await startPostgres(),
      HOLDOUT_SECRET: 'secret-of-the-site-in-tests',
      HOLDOUT_ADMIN_TOKEN: ADMIN_TOKEN,
      HOLDOUT_DATA: temporaryFolder(),
      HOLDOUT_LEASE_SECONDS: String(LEASE_SECONDS),
      HOLDOUT_POLL_MS: '250',
      NODE_EXTRA_CA_CERTS: caFile,
    };
    site = new Site(env, `http://127.0.0.1:${PORT}`);
    await site.start(['api', 'worker']);
    await pushPets(site, 'pets');
  });
  afterEach(() => void Object.assign(s3.habits, usual));
  afterAll(() => s3.close());

  describe('that takes one write a second to a key', () => {
    beforeEach(() => void (s3.habits.limitsWrites = true));

    it('is ready each time', async () => {
      const statuses = [];
      for (let at = 0; at < 4; at++) statuses.push((await site.call('/ready')).status);
      expect(statuses).toEqual([200, 200, 200, 200]);
    });

    it('takes equal files in one upload, and from several users at once', async () => {
      expect(await scoreOf({ ...pets(7), ...notes(20, () => 'equal') })).toBe(70);
      const users = [await site.user('A'), await site.user('B'), await site.user('C')];
      const entries = await Promise.all(users.map((user) => site.submit(user, 'pets', pets(4))));
      expect(entries.map(({ result }) => result.score.median)).toEqual([40, 40, 40]);
    });

    it('renews the age of an old blob whose write was put off', async () => {
      const before = blobKeys();
      await scoreOf(pets(3));
      const object = s3.objects.get(blobKeys().find((key) => !before.includes(key))!)!;
      object.at = new Date(0);
      let refusals = 1;
      s3.habits.throttles = ({ method, url }) =>
        method === 'PUT' && !url!.includes('probe') && refusals-- > 0;
      expect(await scoreOf(pets(3))).toBe(30);
      expect([...s3.objects.values()]).not.toContain(object);
    });
  });

  describe('that is far away', () => {
    it('takes 200 files, and purges them', async () => {
      s3.habits.delayMs = () => 110;
      for (const method of METHODS) s3.mostAtOnce[method] = 0;
      const before = blobKeys();
      const files = { ...pets(9), ...notes(199, (at) => `note ${at}`) };
      const { id, result } = await site.submit(ADMIN_TOKEN, 'pets', files);
      expect([result.score.median, blobKeys().length]).toEqual([90, before.length + 200]);

      await site.call(`submissions/${id}?confirm=${id}`, { token: ADMIN_TOKEN, method: 'DELETE' });
      expect(blobKeys()).toEqual(before);
      // Neither one by one nor all at once.
      for (const method of METHODS) {
        expect(s3.mostAtOnce[method]).toBeGreaterThan(3);
        expect(s3.mostAtOnce[method]).toBeLessThan(40);
      }
    });

    it('accepts no upload of which one file fails after the last has arrived', async () => {
      const entries = async () =>
        (await site.call('benchmarks/pets/submissions', { token: ADMIN_TOKEN })).body;
      const before = (await entries()).total as number;
      let writes = 0;
      s3.habits.delayMs = () => 110;
      s3.habits.refuses = ({ method, url }) =>
        method === 'PUT' && !url!.includes('probe') && ++writes === 4;
      const files = { ...pets(5), ...notes(3, (at) => `late note ${at}`) };
      expect((await site.upload(ADMIN_TOKEN, 'pets', files)).body.code).toBe('store-unavailable');
      expect(await entries()).toHaveProperty('total', before);
    });

    it('keeps a transaction through an answer that takes longer than a lease', async () => {
      const delays = [(LEASE_SECONDS + 0.5) * 1000];
      s3.habits.delayMs = (method) => (method === 'HEAD' && delays.pop()) || 0;
      expect(await scoreOf(pets(6))).toBe(60);
    });

    it('refuses an upload of which one file was collected meanwhile', async () => {
      const before = blobKeys();
      s3.habits.delayMs = (method) => {
        if (method === 'HEAD' && blobKeys().length === before.length + 41)
          s3.objects.delete(blobKeys().at(-1)!);
        return 0;
      };
      const files = { 'pets.tsv': petsFile(1), ...notes(40, (at) => `other note ${at}`) };
      expect((await site.upload(ADMIN_TOKEN, 'pets', files)).body.code).toBe('upload-purged');
    });
  });

  describe('with a private CA', () => {
    const restartWorker = async (env: Record<string, string | undefined>) => {
      await site.worker.stop();
      site.processes.worker = startHoldout(['worker'], { ...site.env, ...env });
      await site.worker.prints(/is ready/);
    };

    it("scores when the CA is in OpenSSL's store", async () => {
      await restartWorker({
        NODE_EXTRA_CA_CERTS: undefined,
        NODE_OPTIONS: '--use-openssl-ca',
        SSL_CERT_FILE: caFile,
      });
      const { body } = await site.upload(ADMIN_TOKEN, 'pets', pets(8));
      const [outcome] = await site.worker.prints(/job finished|job broke off|job waits/);
      expect(outcome).toBe('job finished');
      expect((await site.final(body.id)).result.score.median).toBe(80);
    });

    it('names the setting when the CA is unknown', async () => {
      const env = { ...site.env, NODE_EXTRA_CA_CERTS: undefined };
      const { code, stderr } = await holdout(['worker'], env);
      expect([code, stderr]).toEqual([1, expect.stringContaining('NODE_EXTRA_CA_CERTS')]);
    });

    it('shows a scorer that alone is shut out, and scores once it is let in', async () => {
      // The SDK names this variable in its user agent. Only the worker's first requests get through.
      let isStarted = false;
      s3.habits.refuses = ({ headers }) => isStarted && headers['user-agent']!.includes('app/shut');
      await restartWorker({ AWS_SDK_UA_APP_ID: 'shut' });
      isStarted = true;
      const { body } = await site.upload(ADMIN_TOKEN, 'pets', pets(2));
      const ready = async () => (await site.call('/ready')).body;
      await eventually(async () => (await ready()).checks.worker === 'down', 20);
      expect(await ready()).toMatchObject({ status: 'degraded', checks: { blobs: 'ok' } });
      expect((await holdout(['doctor', '--json'], site.env)).json.checks).toContainEqual(
        expect.objectContaining({
          name: 'workers',
          status: 'failure',
          detail: expect.stringContaining('403 AccessDenied'),
        }),
      );

      s3.habits.refuses = () => false;
      expect((await site.final(body.id)).result.score.median).toBe(20);
      await eventually(async () => (await ready()).status === 'ok');
    });
  });
});
