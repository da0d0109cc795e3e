import { dataOf } from '@holdout/client';
import type { ReactNode } from 'react';
import { api } from '../api.js';
import { Form } from '../ui/form.js';
import { Loaded } from '../ui/loaded.js';
import { useAuthOptions } from './auth.js';
import { Address } from './fields.js';

/** Asks for a reset link, which also does the work of an invitation or a confirmation. */
export function ResetForm({ action }: { action: string }): ReactNode {
  return (
    <Loaded query={useAuthOptions()}>
      {({ mail }) =>
        mail ? (
          <Form
            action={action}
            send={(typed) =>
              dataOf(api.POST('/api/v1/auth/reset', { body: { email: typed('email') } }))
            }
            done={({ detail }) => detail}
          >
            <p>You get a link by mail, which sets a new password. It lasts two hours.</p>
            <Address />
          </Form>
        ) : (
          <p>This site sends no mail. Ask its admin for a link that sets a new password.</p>
        )
      }
    </Loaded>
  );
}
