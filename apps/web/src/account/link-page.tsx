import { ApiProblem, dataOf, type Schemas } from '@holdout/client';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Link, useLocation, useNavigate } from 'react-router';
import { api } from '../api.js';
import { ActionButton } from '../ui/action-button.js';
import { Form, type Typed } from '../ui/form.js';
import { Loaded } from '../ui/loaded.js';
import { goToProvider, signIn, useAuthOptions } from './auth.js';
import { NewPassword } from './fields.js';
import { NarrowPage } from './narrow-page.js';
import { ResetForm } from './reset-form.js';

type Purpose = Schemas['Link']['purpose'];

const WORDS: Record<Purpose, { title: string; action: string; about: string }> = {
  invitation: {
    title: 'Set your password',
    action: 'Set the password',
    about: 'Choose a password for it.',
  },
  confirmation: {
    title: 'Confirm your address',
    action: 'Confirm the address',
    about:
      'Give the password that you signed up with. Any other replaces it, revokes your API tokens and signs you out elsewhere.',
  },
  provider: {
    title: 'Confirm your address',
    action: 'Set the password',
    about: 'Go on only if that address is yours.',
  },
  reset: {
    title: 'Set a new password',
    action: 'Set the password',
    about: 'Setting a password revokes your API tokens and signs you out elsewhere.',
  },
};

const isSpent = (error: unknown): boolean =>
  error instanceof ApiProblem && error.document.code === 'invalid-link';

/** Opening it uses nothing up, since mail scanners follow links. */
export function Component(): ReactNode {
  const secret = useLocation().hash.slice(1);
  if (secret) return <OpenedLink key={secret} secret={secret} />;
  return (
    <DeadLink title="This link is cut short">
      Open the whole of it, with the part after the #.
    </DeadLink>
  );
}

function DeadLink({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <NarrowPage title={title}>
      <p className="note warn" role="alert">
        {children}
      </p>
      <ResetForm action="Send a new link" />
    </NarrowPage>
  );
}

function OpenedLink({ secret }: { secret: string }): ReactNode {
  const navigate = useNavigate();
  const [owner, setOwner] = useState<Schemas['User']>();
  const oidc = useAuthOptions().data?.oidc;
  const link = useQuery({
    queryKey: ['link', secret],
    queryFn: () => dataOf(api.POST('/api/v1/auth/link', { body: { secret } })),
    enabled: ({ state }) => !owner && !isSpent(state.error),
  });
  const redeem = async (typed: Typed): Promise<void> => {
    const password = typed('password');
    const user = await dataOf(
      api.POST('/api/v1/auth/redeem', { body: { secret, password } }),
    ).catch((error: unknown) => {
      if (isSpent(error)) void link.refetch();
      throw error;
    });
    // The link is spent by now, so a failure to sign in must not offer the form again.
    setOwner(user);
    if (user.status !== 'active') return;
    await signIn(user.email, password);
    await navigate('/account', { replace: true });
  };
  if (owner) {
    return (
      <NarrowPage title="Your password is set">
        <p className="note good" role="status">
          You can <Link to="/sign-in">sign in</Link> as {owner.email}{' '}
          {owner.status === 'active' ? 'now' : 'once an admin has approved the account'}.
        </p>
      </NarrowPage>
    );
  }
  if (isSpent(link.error)) {
    return (
      <DeadLink title="This link no longer works">
        It has been used, or has expired. If you have a password, <Link to="/sign-in">sign in</Link>
        .
      </DeadLink>
    );
  }
  return (
    <NarrowPage title={link.data ? WORDS[link.data.purpose].title : 'Your link'}>
      <Loaded query={link}>
        {({ purpose, email }) => (
          <>
            <p>
              This link is for the account <strong>{email}</strong>, and works once.{' '}
              {WORDS[purpose].about}
            </p>
            {(purpose !== 'provider' || oidc === false) && (
              <Form action={WORDS[purpose].action} send={redeem}>
                {/* Tells a password manager whose password this is. */}
                <input hidden readOnly autoComplete="username" value={email} />
                <NewPassword label="Password" isKnown={purpose === 'confirmation'} />
              </Form>
            )}
            {oidc && purpose !== 'confirmation' && <ByProvider secret={secret} purpose={purpose} />}
          </>
        )}
      </Loaded>
    </NarrowPage>
  );
}

function ByProvider({ secret, purpose }: { secret: string; purpose: Purpose }): ReactNode {
  const go = async (): Promise<void> =>
    goToProvider(await dataOf(api.POST('/api/v1/auth/oidc/redeem', { body: { secret } })));
  return (
    <>
      <p>
        {purpose === 'provider' ? 'Sign in' : 'Or, if that address is yours, sign in'} at the
        provider. That links your identity there to this account.
        {purpose === 'reset' && ' It also ends your password, API tokens and other sign-ins.'}
      </p>
      <ActionButton label="Go on with OpenID Connect" act={go} />
    </>
  );
}
