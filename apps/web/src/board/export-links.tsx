import type { ReactNode } from 'react';
import { withQuery } from '../api.js';

const EXPORTS = { csv: 'CSV', json: 'JSON', markdown: 'Markdown', latex: 'LaTeX' };

interface Props {
  path: string;
  query: Parameters<typeof withQuery>[1];
}

export function ExportLinks({ path, query }: Props): ReactNode {
  return (
    <p className="row legend">
      Export:
      {Object.entries(EXPORTS).map(([format, words]) => (
        <a
          key={format}
          download
          href={withQuery(path, { ...query, format, bom: format === 'csv' ? 'true' : undefined })}
        >
          {words}
        </a>
      ))}
    </p>
  );
}
