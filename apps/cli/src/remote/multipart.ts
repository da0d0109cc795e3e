import { openAsBlob } from 'node:fs';
import type { Upload } from '../local/pack.js';
import type { OnProgress } from '../terminal/progress-bar.js';

export interface StreamedBody {
  /** The typed body is only documentation here: the serialiser supplies the bytes. */
  body: never;
  bodySerializer: () => ReadableStream;
  headers: Record<string, string>;
  duplex: 'half';
  redirect: 'error';
}

/** Request options that stream these fields and files from disk. */
export async function multipart(
  fields: Record<string, string>,
  files: (Upload | { name: string; bytes: Buffer })[],
  onProgress?: OnProgress,
): Promise<StreamedBody> {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  let [sent, total] = [0, 0];
  for (const file of files) {
    const blob = 'path' in file ? await openAsBlob(file.path) : new Blob([file.bytes]);
    total += blob.size;
    form.append('file', blob, file.name);
  }
  const encoded = new Response(form);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      sent += chunk.length;
      onProgress?.(Math.min(sent, total), total);
      controller.enqueue(chunk);
    },
  });
  return {
    body: fields as never,
    // An early refusal cancels the body, and Node 24 crashes if that reaches the form's own stream.
    bodySerializer: () =>
      (encoded.body as ReadableStream<Uint8Array>).pipeThrough(counter, { preventCancel: true }),
    headers: Object.fromEntries(encoded.headers),
    duplex: 'half',
    // Otherwise fetch keeps a copy of the whole body, to send it again.
    redirect: 'error',
  };
}
