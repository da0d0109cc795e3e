import type { ReactNode } from 'react';
import { bytes } from '../../ui/format.js';
import { fileUrl, type Report } from './use-proposal.js';

/** What participants will get, with the first lines of each file. */
export function PublicFiles({ id, files }: { id: string } & Pick<Report, 'files'>): ReactNode {
  const hidden = files.filter(({ role }) => role === 'gold').map(({ path }) => path);
  return (
    <>
      {files
        .filter(({ role }) => role === 'inputs' || role === 'sample')
        .map(({ path, role, bytes: size, preview }) => (
          <div key={path}>
            {role === 'inputs' ? 'The inputs, without the labels' : 'A sample submission'}:{' '}
            <a href={fileUrl(id, path)} download>
              {path}
            </a>{' '}
            <small>{bytes(size)}</small>
            {preview && (
              <pre role="region" aria-label={`The start of ${path}`} tabIndex={0}>
                {preview}
              </pre>
            )}
          </div>
        ))}
      {!files.some(({ role }) => role === 'inputs') && (
        <p>They take the inputs from the data set itself, which is public.</p>
      )}
      {hidden.length > 0 && (
        <p className="muted">They do not get the labels, which stay in {hidden.join(', ')}.</p>
      )}
    </>
  );
}
