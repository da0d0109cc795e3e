import { MAIL_TLS_REMEDIES, type Delivery } from '@holdout/backend';

export const PRIVATE_ADDRESS =
  'The address is not a public one. To allow it, list it in HOLDOUT_WEBHOOK_ALLOW_PRIVATE.';
const NO_ANSWER = 'The receiver did not answer in time.';
const NO_SUCH_HOST = "The host's name could not be resolved.";

const EXPLANATIONS: Record<string, string | undefined> = {
  'private-address': PRIVATE_ADDRESS,
  redirect: 'The receiver redirects, which is not followed. Add a webhook with the final address.',
  disabled: 'The webhook was disabled, since its receiver had answered 410 Gone.',
  timeout: NO_ANSWER,
  'too-large': 'The message was too large to send.',
  'internal-error': "Holdout failed to make the message. The worker's log has the cause.",
  ETIMEDOUT: NO_ANSWER,
  ECONNREFUSED: 'Nothing listens at the address.',
  ECONNRESET: 'The receiver closed the connection without an answer.',
  ENOTFOUND: NO_SUCH_HOST,
  EAI_AGAIN: NO_SUCH_HOST,
  EDNS: NO_SUCH_HOST,
  EAUTH: 'The mail server refused the user or password in HOLDOUT_SMTP_URL.',
  ...MAIL_TLS_REMEDIES,
};

/** Why the last attempt failed, from the codes that the log keeps. */
export function explainFailure({ error, responseCode, userId }: Delivery): string | null {
  if (error === null) return null;
  const who = userId ? 'mail server' : 'receiver';
  if (EXPLANATIONS[error]) return EXPLANATIONS[error];
  if (responseCode !== null) return `The ${who} answered ${responseCode}.`;
  return /CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(error)
    ? `The ${who}'s certificate is not trusted (${error}).`
    : `The connection to the ${who} failed (${error}).`;
}
