import { Fragment, type ReactElement, type ReactNode } from 'react';

interface Props {
  /** Names the table for screen readers. */
  label: string;
  className?: string;
  /** For each column, a title or a whole `<th>`. A title starts with `#` if the column has numbers. */
  titles: (string | ReactElement)[];
  children: ReactNode;
}

/** A table that scrolls sideways where it does not fit, by keyboard too. */
export function ScrollingTable({ label, className, children }: Omit<Props, 'titles'>): ReactNode {
  return (
    <div className="scroller" role="region" aria-label={label} tabIndex={0}>
      <table className={className}>{children}</table>
    </div>
  );
}

/** A scrolling table with a header row. Its children are the rows of the body. */
export function Table({ titles, children, ...props }: Props): ReactNode {
  return (
    <ScrollingTable {...props}>
      <thead>
        <tr>
          {titles.map((title, at) => (
            <Fragment key={at}>{typeof title === 'string' ? headOf(title) : title}</Fragment>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </ScrollingTable>
  );
}

const headOf = (title: string): ReactElement => (
  <th scope="col" className={title.startsWith('#') ? 'number' : undefined}>
    {title.replace(/^#/, '')}
  </th>
);
