import { dataOf } from '@holdout/client';
import { useState, type ReactNode } from 'react';
import { queryClient } from '../api.js';
import { checkSession } from '../session.js';
import type { Picked } from './file-drop.js';
import { bytes } from './format.js';

interface Upload {
  url: string;
  fields: Record<string, string>;
  files: Picked[];
  headers?: Record<string, string>;
}

/** Sends a multipart form, and draws its progress, which `fetch` cannot report. */
export function useUpload<Reply>(): { send: (upload: Upload) => Promise<Reply>; bar: ReactNode } {
  const [progress, setProgress] = useState<Pick<ProgressEvent, 'loaded' | 'total'>>();
  const send = (upload: Upload): Promise<Reply> =>
    dataOf(post<Reply>(upload, setProgress)).finally(() => setProgress(undefined));
  const bar = progress && (
    <label className="row">
      <progress value={progress.loaded} max={progress.total} />
      Sent {bytes(progress.loaded)} of {bytes(progress.total)}
    </label>
  );
  return { send, bar };
}

async function post<Reply>(
  { url, fields, files, headers = {} }: Upload,
  onProgress: (event: ProgressEvent) => void,
): Promise<{ data?: Reply; error?: unknown; response: Response }> {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  for (const { path, file } of files) body.append('file', file, path);
  const request = new XMLHttpRequest();
  request.open('POST', url);
  request.responseType = 'json';
  for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
  request.upload.onprogress = onProgress;
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(body);
  });
  const { status, statusText } = request;
  if (status === 0) {
    throw new Error(
      'The upload broke off. Check the connection, and choose again any file that you have changed.',
    );
  }
  await checkSession(queryClient, status);
  const response = new Response(null, { status, statusText });
  const reply: unknown = request.response ?? undefined;
  return response.ok ? { data: reply as Reply, response } : { error: reply, response };
}
