import { setTimeout as sleep } from 'node:timers/promises';
import { StorageError } from './blob-storage.js';

interface Patience {
  /** How long a call may go without progress. A call that stalls is not repeated. */
  ms: number;
  attempts: number;
}

export const PATIENCE: Patience = { ms: 20_000, attempts: 3 };
const RETRY_AFTER_MS = 200;
/** Cloudflare R2 and Google Cloud Storage take one write a second to a key. */
const THROTTLED_MS = 1000;

const KEYS = 'HOLDOUT_S3_ACCESS_KEY_ID and HOLDOUT_S3_SECRET_ACCESS_KEY';
const ADVICE: Record<string, string | undefined> = {
  NoSuchBucket: 'Create the bucket, or correct HOLDOUT_S3_BUCKET.',
  InvalidAccessKeyId: `Check ${KEYS}.`,
  SignatureDoesNotMatch: `Check ${KEYS}.`,
  CredentialsProviderError: `Set ${KEYS}.`,
  AccessDenied: `Check that ${KEYS} may list, read, write and delete in the bucket.`,
  RequestTimeTooSkewed: "Set this machine's clock.",
};
const UNTRUSTED = /SELF_SIGNED|UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)/;
const TRUST = 'If the store has a private CA, name its PEM file in NODE_EXTRA_CA_CERTS.';
const OTHERWISE = 'Check the store, HOLDOUT_S3_ENDPOINT and HOLDOUT_S3_REGION.';

type SdkError = NodeJS.ErrnoException & { $metadata?: { httpStatusCode?: number } };
const statusOf = (error: unknown): number | undefined =>
  (error as SdkError).$metadata?.httpStatusCode;

export const isMissing = (error: unknown): boolean =>
  statusOf(error) === 404 && (error as SdkError).name !== 'NoSuchBucket';

export const isThrottled = (error: unknown): boolean =>
  statusOf(error) === 429 || (error as SdkError).name === 'SlowDown';

/** The message is made from the error's name alone, because a server's message can quote a key. */
export function s3Failure(error: unknown): StorageError {
  const { code, name } = error as SdkError;
  const status = statusOf(error);
  const what = status ? `S3 answered ${status} ${name}` : `S3 did not answer (${code ?? name})`;
  const advice = ADVICE[name] ?? (UNTRUSTED.test(code ?? '') ? TRUST : OTHERWISE);
  return status === 507 || /Quota|StorageFull/.test(name)
    ? new StorageError('STORE_FULL', `${what}. Make room in the bucket.`)
    : new StorageError('STORE_UNAVAILABLE', `${what}. ${advice}`);
}

/** Makes a call, again if the failure may be a passing one. It fails with a StorageError. */
export async function withPatience<Result>(
  call: (options: { abortSignal: AbortSignal }, progress: () => void) => Promise<Result>,
  { ms, attempts } = PATIENCE,
): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), ms);
    // The signal alone would not end the SDK's search for credentials.
    const silence = new Promise<never>((_, reject) => {
      abort.signal.onabort = () => reject(Object.assign(new Error(), { code: 'ETIMEDOUT' }));
    });
    let pauseMs = RETRY_AFTER_MS;
    try {
      return await Promise.race([
        silence,
        call({ abortSignal: abort.signal }, () => timer.refresh()),
      ]);
    } catch (error) {
      const status = statusOf(error) ?? 500;
      const mayPass = (status >= 500 || status === 429) && !abort.signal.aborted;
      if (!mayPass || attempt >= attempts) throw s3Failure(error);
      // At random, so that the writers of one key do not meet again.
      if (isThrottled(error)) pauseMs = THROTTLED_MS * (1 + Math.random() / 2);
    } finally {
      clearTimeout(timer);
    }
    await sleep(pauseMs * attempt);
  }
}
