import type { ReactNode } from 'react';

interface Props {
  /** Says what the table is, to those who cannot see it. */
  label: string;
  className?: string;
  children: ReactNode;
}

/** A table that scrolls sideways where it does not fit, by keyboard too. */
export function Table({ label, className, children }: Props): ReactNode {
  return (
    <div className="scroller" role="region" aria-label={label} tabIndex={0}>
      <table className={className}>{children}</table>
    </div>
  );
}

/** A header row. A title that starts with `#` is that of a column of numbers. */
export function Head({ titles }: { titles: string[] }): ReactNode {
  return (
    <thead>
      <tr>
        {titles.map((title, at) => (
          <th key={at} scope="col" className={title.startsWith('#') ? 'number' : undefined}>
            {title.replace(/^#/, '')}
          </th>
        ))}
      </tr>
    </thead>
  );
}
