import type { ReactNode } from 'react';
import { Link, Navigate } from 'react-router';
import { withQuery } from '../api.js';
import { useViewer } from '../shell/viewer.js';
import { Form } from '../ui/form.js';
import { Loaded } from '../ui/loaded.js';
import { Password } from '../ui/password.js';
import { signIn, useAuthOptions } from './auth.js';
import { Address } from './fields.js';
import { NarrowPage } from './narrow-page.js';
import { useNextPath } from './next-path.js';

export function Component(): ReactNode {
  const next = useNextPath();
  const options = useAuthOptions();
  const { data: viewer } = useViewer();
  if (viewer?.user) return <Navigate to={next ?? '/'} replace />;
  return (
    <NarrowPage title="Sign in">
      <Form action="Sign in" send={(typed) => signIn(typed('email'), typed('password'))}>
        <Address />
        <Password />
      </Form>
      <Loaded query={options}>
        {({ oidc, mail, signUp }) => (
          <>
            {oidc && (
              <p>
                <a className="button" href={withQuery('/api/v1/auth/oidc', { next })}>
                  Sign in with OpenID Connect
                </a>
              </p>
            )}
            <p className="muted">
              Forgot your password?{' '}
              {mail ? <Link to="/reset">Reset it</Link> : 'Ask the site’s admin for a link'}.
              <br />
              No account?{' '}
              {signUp === 'closed' ? (
                'Ask the site’s admin for an invitation'
              ) : (
                <Link to={withQuery('/sign-up', { next })}>Sign up</Link>
              )}
              .
            </p>
          </>
        )}
      </Loaded>
    </NarrowPage>
  );
}
