import { dataOf, type Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { api } from '../api.js';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import { Form } from '../ui/form.js';
import { Markdown } from '../ui/markdown.js';

export function Terms({ terms }: Pick<Schemas['Rules'], 'terms'>): ReactNode {
  const { slug } = useBenchmark();
  if (!terms || terms.acceptedAt) return null;
  const request = { params: { path: { slug } }, body: { version: terms.version } };
  return (
    <section className="card">
      <h3>Terms</h3>
      <Markdown text={terms.text} />
      <Form
        action="Accept the terms"
        send={() => dataOf(api.POST('/api/v1/benchmarks/{slug}/acceptances', request))}
      />
    </section>
  );
}
