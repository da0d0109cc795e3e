import { dataOf, isUnfinished, type Schemas } from '@holdout/client';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, withQuery } from '../../api.js';
import { FileDrop, type Picked } from '../../ui/file-drop.js';
import { counted } from '../../ui/format.js';
import { ErrorNote } from '../../ui/loaded.js';
import { Markdown } from '../../ui/markdown.js';
import { ProblemsNote } from '../../ui/problems.js';
import { useUpload } from '../../ui/upload.js';

export type Bundle = Schemas['Bundle'];

const WAIT_SECONDS = 20;

interface Props {
  /** The benchmark that is being edited, if any. */
  slug?: string;
  /** The bundle whose files the editor now uses. */
  bundle?: Bundle;
  onConverted: (bundle: Bundle, definition: string) => void;
}

/** Has the server convert another platform's bundle, and lists what was not carried over. */
export function BundleImport({ slug, bundle, onConverted }: Props): ReactNode {
  const upload = useUpload<Bundle>();
  const convert = useMutation({
    mutationFn: async (files: Picked[]): Promise<Bundle> => {
      if (files.length !== 1) throw new Error('Zip the bundle, and give that one file.');
      let job = await upload.send({
        url: withQuery('/api/v1/bundles', { slug }),
        fields: {},
        files,
      });
      const params = { path: { id: job.id }, query: { wait: WAIT_SECONDS } };
      while (isUnfinished(job)) job = await dataOf(api.GET('/api/v1/bundles/{id}', { params }));
      return job;
    },
    onSuccess: (job) => job.definition && onConverted(job, job.definition),
  });
  const refused = convert.data?.definition === null ? convert.data : undefined;
  return (
    <details>
      <summary>Import from Codabench, CodaLab or EvalAI</summary>
      <div className="stacked">
        <FileDrop
          label="The bundle’s zip"
          isOneFile
          files={convert.variables ?? []}
          onChange={convert.mutate}
        />
        {upload.bar}
        {convert.isPending && !upload.bar && (
          <p className="note info" role="status">
            A worker converts it.
          </p>
        )}
        {convert.error && <ErrorNote error={convert.error} />}
        <ProblemsNote problems={refused?.problems} tone="bad" title="It was not imported." />
        {bundle && <Converted {...bundle} />}
      </div>
    </details>
  );
}

function Converted({ warnings, terms }: Bundle): ReactNode {
  return (
    <>
      <p className="note good" role="status">
        It is converted. Read the definition below, and push it within a day.
      </p>
      <ProblemsNote
        title={`Left out or changed: ${counted(warnings.length, 'note')}`}
        problems={warnings.map(({ code, message }) => ({ code, message }))}
      />
      {terms && (
        <details>
          <summary>Its terms, which are set when you push</summary>
          <Markdown text={terms} />
        </details>
      )}
    </>
  );
}
