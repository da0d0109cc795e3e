import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { isRefusal, queryClient, withQuery } from '../api.js';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import type { Submission } from '../entry/use-submission.js';
import type { Picked } from '../ui/file-drop.js';
import { useUpload } from '../ui/upload.js';
import type { Accepted } from './track-verdicts.js';

export interface Attempt {
  /** Without a track, the upload is for all that its files name. */
  phaseAndTrack: { phase: string; track?: string };
  isCheck: boolean;
  isBaseline: boolean;
  fields: Record<string, string>;
  /** The parts that choose a column. */
  columns: Record<string, string>;
  files: Picked[];
}

export interface Sender {
  sending: UseMutationResult<Submission | Accepted, Error, Attempt>;
  bar: ReactNode;
}

/** `crypto.randomUUID` does not exist on plain HTTP. */
const newKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

/** An attempt keeps its key until it is accepted, so a retry after a lost answer is not a second entry. */
export function useSend(): Sender {
  const { slug } = useBenchmark();
  const { send, bar } = useUpload<Submission | Accepted>();
  const [keys] = useState(() => new Map<string, string>());
  const sending = useMutation({
    mutationFn: async ({ phaseAndTrack, isCheck, isBaseline, files, ...parts }: Attempt) => {
      const fields = { ...parts.fields, ...parts.columns };
      const query = { ...phaseAndTrack, dryRun: String(isCheck), baseline: String(isBaseline) };
      const route = phaseAndTrack.track === undefined ? 'submissions/all-tracks' : 'submissions';
      const url = withQuery(`/api/v1/benchmarks/${slug}/${route}`, query);
      const stamps = files.map(({ path, file }) => [path, file.size, file.lastModified]);
      const content = JSON.stringify([url, fields, stamps]);
      const key = keys.get(content) ?? newKey();
      keys.set(content, key);
      try {
        const accepted = await send({ url, fields, files, headers: { 'Idempotency-Key': key } });
        keys.delete(content);
        return accepted;
      } catch (error) {
        if (isRefusal(error) && error.document.code === 'idempotency-key-reused')
          keys.delete(content);
        throw error;
      }
    },
    // A refusal may mean that the terms, the deadline or the quota have changed.
    onSettled: (_, error) => {
      if (!error || isRefusal(error)) void queryClient.invalidateQueries();
    },
  });
  return { sending, bar };
}
