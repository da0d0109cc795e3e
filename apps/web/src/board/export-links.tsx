import type { ReactNode } from 'react';
import { withQuery } from '../api.js';

const EXPORTS = { csv: 'CSV', json: 'JSON', markdown: 'Markdown', latex: 'LaTeX' };

/** For a paper's table or a comparison. */
export const TABLE_FORMATS = { latex: 'LaTeX', markdown: 'Markdown', html: 'HTML', csv: 'CSV' };

interface Props {
  path: string;
  query: Parameters<typeof withQuery>[1];
  formats?: Record<string, string>;
}

export function ExportLinks({ path, query, formats = EXPORTS }: Props): ReactNode {
  return (
    <p className="row legend">
      Export:
      {Object.entries(formats).map(([format, words]) => (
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
