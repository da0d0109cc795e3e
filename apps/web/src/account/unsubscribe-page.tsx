import { dataOf } from '@holdout/client';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import { api } from '../api.js';
import { Form } from '../ui/form.js';
import { NarrowPage } from './narrow-page.js';

/** Opening it changes nothing, since mail scanners follow links. */
export function Component(): ReactNode {
  const key = useLocation().hash.slice(1);
  return (
    <NarrowPage title="Stop news by mail">
      <Form
        action="Stop the mail"
        send={() => dataOf(api.POST('/api/v1/unsubscribe', { params: { query: { key } } }))}
        done={({ detail }) => detail}
      >
        <p>
          This stops the news of all benchmarks on this site. You can turn it on again in{' '}
          <Link to="/account">your account</Link>.
        </p>
      </Form>
    </NarrowPage>
  );
}
