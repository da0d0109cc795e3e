import type { ReactNode } from 'react';
import { Title } from '../ui/title.js';

export function NarrowPage({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="narrow">
      <Title parts={[title]} />
      <h1>{title}</h1>
      {children}
    </div>
  );
}
