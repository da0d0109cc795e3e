import { dataOf, type Schemas } from '@holdout/client';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { api, withQuery } from '../api.js';
import { Form, type Typed } from '../ui/form.js';
import { Loaded } from '../ui/loaded.js';
import { useAuthOptions } from './auth.js';
import { Address, Name, NewPassword } from './fields.js';
import { NarrowPage } from './narrow-page.js';
import { useNextPath } from './next-path.js';

const POLICIES: Record<Schemas['AuthOptions']['signUp'], string> = {
  open: 'You can sign in as soon as you have signed up.',
  approval: 'An admin approves each new account. You can sign in after that.',
  closed: 'Sign-up is closed on this site. Ask its admin for an invitation.',
};

export function Component(): ReactNode {
  const next = useNextPath();
  const [notice, setNotice] = useState('');
  const signUp = async (typed: Typed): Promise<void> => {
    const body = { name: typed('name'), email: typed('email'), password: typed('password') };
    setNotice((await dataOf(api.POST('/api/v1/auth/sign-up', { body }))).detail);
  };
  return (
    <NarrowPage title="Sign up">
      <Loaded query={useAuthOptions()}>
        {({ signUp: policy, mail }) => (
          <>
            <div role="status" className={notice ? 'note good' : undefined}>
              <p>{notice || POLICIES[policy]}</p>
              {notice && mail && <p>A new address gets a mail with a link that confirms it.</p>}
            </div>
            {!notice && policy !== 'closed' && (
              <Form action="Sign up" send={signUp}>
                <Name />
                <Address />
                <NewPassword label="Password" />
              </Form>
            )}
          </>
        )}
      </Loaded>
      <p className="muted">
        {!notice && 'Have an account? '}
        <Link to={withQuery('/sign-in', { next })}>Go on to sign in</Link>.
      </p>
    </NarrowPage>
  );
}
