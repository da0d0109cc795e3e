import { accountsOf, newAddress } from '../../support/accounts.js';
import { makeCertificates } from '../../support/certificates.js';
import { MailServer } from '../../support/mail-server.js';
import {
  eventually,
  freePort,
  holdout,
  temporaryFolder,
  type Env,
} from '../../support/processes.js';
import { SHORT_TIMINGS, Site } from '../../support/site.js';

const tls = makeCertificates(temporaryFolder());
const stranger = makeCertificates(temporaryFolder());

let site: Site;
let smtp: MailServer;
let env: Env;
const { admin, signUp } = accountsOf(() => site);

beforeAll(async () => {
  smtp = new MailServer(await freePort());
  env = {
    HOLDOUT_SMTP_URL: `${smtp.url}?requireTLS=true`,
    HOLDOUT_MAIL_FROM: 'board@board.test',
    HOLDOUT_PUBLIC_URL: 'https://board.test',
    NODE_EXTRA_CA_CERTS: tls.caFile,
  };
  site = await Site.create({ ...SHORT_TIMINGS, ...env });
});
afterEach(() => smtp.stop());

async function serveMail(certificate?: typeof tls) {
  smtp = new MailServer(smtp.port, certificate && { cert: certificate.cert, key: certificate.key });
  await smtp.start();
}

async function doctorSays() {
  const { json } = await holdout(['doctor', '--json'], { ...env, HOLDOUT_DATA: temporaryFolder() });
  return json.checks.find(({ name }) => name === 'mail');
}

it('sends mail after STARTTLS with a private CA', async () => {
  await serveMail(tls);
  const email = newAddress();
  await signUp(email);
  await smtp.receive(email, 'Confirm');
  expect(smtp.inbox).toMatchObject([{ secure: true }]);
  expect(await doctorSays()).toMatchObject({ status: 'ok' });
});

it.each([
  ['offers no STARTTLS', undefined, 'STARTTLS'],
  ['has a certificate from an unknown CA', stranger, 'NODE_EXTRA_CA_CERTS'],
])('sends nothing to a server that %s, and says so', async (_, certificate, remedy) => {
  await serveMail(certificate);
  const said = await doctorSays();
  expect(said).toMatchObject({ status: 'failure', fix: expect.stringContaining(remedy) });
  expect(JSON.stringify(said)).not.toMatch(/p@ss|p%40ss/);
  await signUp(newAddress());
  await eventually(async () => (await admin('GET', 'deliveries')).text.includes(remedy), 20);
  expect(smtp.asked).toEqual([]);
});
