import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import type { Problem } from '@holdout/formats';
import type { Server } from '../server.js';

const BOUNDARY = 'holdout-bench-boundary';

/** Calls a route under /api/v1 as the admin. It copies no body, which `fetch` would. */
export async function call<Answer>(
  { url, token }: Server,
  path: string,
  form?: (string | Buffer)[],
): Promise<Answer> {
  const sent = request(`${url}/api/v1/${path}`, {
    method: form ? 'POST' : 'GET',
    headers: {
      authorization: `Bearer ${token}`,
      ...(form && { 'content-type': `multipart/form-data; boundary=${BOUNDARY}` }),
    },
  });
  for (const piece of form ?? []) sent.write(piece);
  const [response] = (await once(sent.end(), 'response')) as [IncomingMessage];
  const answer = await json(response);
  if (Number(response.statusCode) >= 300) throw new Error(`${path}: ${JSON.stringify(answer)}`);
  return answer as Answer;
}

interface Judged {
  id: string;
  status: string;
  problems: Problem[];
}

/** Uploads one file, waits until it is scored, and returns the submission's id. */
export async function submit(...upload: Parameters<typeof judge>): Promise<string> {
  const final = await judge(...upload);
  if (final.status !== 'scored') throw new Error(`Not scored: ${JSON.stringify(final)}`);
  return final.id;
}

/** Uploads one file, and waits until it is scored or rejected. */
export async function judge(
  server: Server,
  slug: string,
  fileName: string,
  content: (string | Buffer)[],
  { isPrivate = false } = {},
): Promise<Judged> {
  const part = `--${BOUNDARY}\r\nContent-Disposition: form-data; name=`;
  const { id } = await call<{ id: string }>(server, `benchmarks/${slug}/submissions`, [
    `${part}"private"\r\n\r\n${isPrivate}\r\n`,
    `${part}"name"\r\n\r\nbench\r\n${part}"file"; filename="${fileName}"\r\n\r\n`,
    ...content,
    `\r\n--${BOUNDARY}--\r\n`,
  ]);
  return call<Judged>(server, `submissions/${id}?wait=60`);
}

/** The zip with a new comment, so that the server has not seen its bytes. It must have had none. */
export function madeUnique(zip: Buffer): (string | Buffer)[] {
  const comment = randomUUID();
  return [zip.subarray(0, -2), Buffer.of(comment.length, 0), comment];
}
