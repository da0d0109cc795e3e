import { CLIENT, startProvider } from './identity-provider.js';
import { MailServer } from './mail-server.js';
import { freePort } from './processes.js';

/** Starts a mail server and an OpenID Connect provider. `env` is for the site that uses both. */
export async function startSignInServices() {
  const [port, providerPort] = await Promise.all([freePort(), freePort()]);
  const url = `http://127.0.0.1:${port}`;
  const smtp = await MailServer.create();
  const provider = await startProvider(providerPort, `${url}/api/v1/auth/oidc/callback`);
  const env = {
    ...smtp.env,
    PORT: String(port),
    HOLDOUT_PUBLIC_URL: url,
    HOLDOUT_OIDC_ISSUER: `http://127.0.0.1:${providerPort}`,
    HOLDOUT_OIDC_CLIENT_ID: CLIENT.id,
    HOLDOUT_OIDC_CLIENT_SECRET: CLIENT.secret,
  };
  return { smtp, provider, env };
}
