import {
  MAIL_TLS_REMEDIES,
  mailFaultOf,
  readConfig,
  reasonOf,
  StartError,
  type Config,
} from '@holdout/backend';
import { createTransport } from 'nodemailer';
import {
  failure,
  ok,
  PATIENCE_MS,
  skipped,
  warning,
  type Examination,
  type Verdict,
} from './examination.js';

/** If one of these settings is invalid, the later checks would examine the wrong site. */
const LOCATES_SITE = /^(DATABASE_URL|REDIS_URL|HOLDOUT_S3_)/;

/** Reads the configuration, with defaults for invalid settings unless they locate the site. */
export function checkConfiguration(exam: Examination): Config | undefined {
  const env = { ...process.env };
  for (let isFirst = true; ; isFirst = false) {
    try {
      const config = readConfig(env, { alone: true });
      if (isFirst) exam.note('configuration', ok('Every setting is valid.'));
      return config;
    } catch (error) {
      if (!(error instanceof StartError)) throw error;
      const faults = error.message.split('\n  ').slice(1).join('; ');
      if (isFirst) exam.note('configuration', failure(`${faults}.`, 'Correct these variables.'));
      const named = Object.keys(env).filter((name) => faults.split(/\W+/).includes(name));
      if (named.length === 0 || named.some((name) => LOCATES_SITE.test(name))) return undefined;
      for (const name of named) delete env[name];
    }
  }
}

const isLoopback = (host: string): boolean => /^(localhost|127\.[\d.]+|\[?::1\]?)$/.test(host);

export function publicUrl({ publicUrl, host, trustedProxies }: Config): Verdict {
  if (!publicUrl) {
    if (isLoopback(host)) return ok('The site listens on this machine only.');
    const fix = 'Set HOLDOUT_PUBLIC_URL to the address that users open.';
    return warning('The site listens to other machines, but has no public address.', fix);
  }
  const { protocol, hostname } = new URL(publicUrl);
  if (protocol === 'http:' && !isLoopback(hostname)) {
    const fix = 'Put a TLS proxy in front, and give HOLDOUT_PUBLIC_URL with https.';
    return warning(`Passwords and tokens travel to ${publicUrl} unencrypted.`, fix);
  }
  if (protocol === 'https:' && trustedProxies.length === 0) {
    const detail = 'The site is behind a proxy, whose address all visitors share in rate limits.';
    return warning(detail, "Set HOLDOUT_TRUST_PROXY to the proxy's address.");
  }
  return ok(`Users reach the site at ${publicUrl}.`);
}

/** Signs in to the mail server, and sends nothing. */
export async function mail({ mail, publicUrl }: Config): Promise<Verdict> {
  if (!mail) return skipped('No mail server is set, so admins pass on links themselves.');
  const transport = createTransport({
    url: mail.smtpUrl,
    dnsTimeout: PATIENCE_MS,
    connectionTimeout: PATIENCE_MS,
    greetingTimeout: PATIENCE_MS,
    socketTimeout: PATIENCE_MS,
  });
  try {
    await transport.verify();
  } catch (error) {
    const remedy = MAIL_TLS_REMEDIES[mailFaultOf(error)];
    if (!remedy) throw error;
    return failure(`TLS failed (${reasonOf(error)}).`, remedy);
  }
  if (publicUrl && isLoopback(new URL(publicUrl).hostname)) {
    const fix = 'Set HOLDOUT_PUBLIC_URL to the address that users open.';
    return warning(`Links in mail lead to ${publicUrl}, which only this machine can open.`, fix);
  }
  const { protocol, hostname, searchParams } = new URL(mail.smtpUrl);
  if (protocol === 'smtp:' && searchParams.get('requireTLS') !== 'true' && !isLoopback(hostname)) {
    const fix = 'Use smtps:// in HOLDOUT_SMTP_URL, or add ?requireTLS=true.';
    return warning('Mail, with its sign-in links, may travel unencrypted.', fix);
  }
  return ok('The mail server accepts the connection.');
}
