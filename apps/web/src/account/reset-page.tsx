import { dataOf } from '@holdout/client';
import type { ReactNode } from 'react';
import { api } from '../api.js';
import { Form } from '../ui/form.js';
import { Loaded } from '../ui/loaded.js';
import { useAuthOptions } from './auth.js';
import { Address } from './fields.js';
import { NarrowPage } from './narrow-page.js';

export function Component(): ReactNode {
  return (
    <NarrowPage title="Reset your password">
      <Loaded query={useAuthOptions()}>
        {({ mail }) =>
          mail ? (
            <Form
              action="Send the link"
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
    </NarrowPage>
  );
}
