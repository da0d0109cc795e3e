import { dataOf, type Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api } from '../api.js';
import { Form, type Typed } from '../ui/form.js';
import { Loaded } from '../ui/loaded.js';
import { useUrlState } from '../ui/url-state.js';
import { goToProvider, useAuthOptions } from './auth.js';
import { Address, Name } from './fields.js';
import { NarrowPage } from './narrow-page.js';

type Options = Schemas['AuthOptions'];

/** By the API's code. No words come from the address, since anyone can write one. */
const REFUSALS = new Map([
  ['approval-pending', 'Your account waits for an admin to approve it.'],
  ['suspended', 'Your account is suspended. Ask the site’s admin.'],
  ['sign-up-closed', 'Sign-up is closed on this site. Ask its admin for an invitation.'],
  [
    'email-taken',
    'Someone else at the provider has an account with your address. Ask the site’s admin.',
  ],
  [
    'identity-taken',
    'Your identity at the provider is linked to another account here. Sign in to that one and unlink it, then open the link again.',
  ],
  ['invalid-link', 'The link has been used, or has expired. Ask for a new one.'],
  ['rate-limited', 'There have been too many attempts. Try again in an hour.'],
  ['provider-unavailable', 'The provider does not answer. Try again later.'],
]);
const FAILED =
  'The provider declined, or it took too long. If it happens again, tell the site’s admin, whose log has the cause.';

/** Where the API sends a browser that is back from the identity provider and not signed in. */
export function Component(): ReactNode {
  const [{ outcome = 'unverified-address' }] = useUrlState();
  const options = useAuthOptions();
  const isWaiting = outcome === 'unconfirmed-address';
  const needsAddress = isWaiting || outcome === 'unverified-address';
  return (
    <NarrowPage title={needsAddress ? 'Confirm your address' : 'You are not signed in'}>
      {needsAddress ? (
        <Loaded query={options}>{(data) => <OwnAddress {...data} isWaiting={isWaiting} />}</Loaded>
      ) : (
        <p className="note warn" role="alert">
          {REFUSALS.get(outcome) ?? FAILED}
        </p>
      )}
      <p className="muted">
        <Link to="/sign-in">Back to signing in</Link>
      </p>
    </NarrowPage>
  );
}

/** What follows once an address is given. It is the same whether or not that has an account. */
function nextStep({ mail, signUp }: Options): string {
  if (!mail) {
    return 'You can sign in once an admin has approved you. If the address has an account already, ask the admin for a link to it.';
  }
  if (signUp === 'closed')
    return 'If the address has an account, it gets a link by mail. Open that to go on.';
  const approval = signUp === 'approval' ? ' A new account also needs an admin’s approval.' : '';
  return `The address gets a link by mail. Open that to go on.${approval}`;
}

function OwnAddress({ isWaiting, ...options }: Options & { isWaiting: boolean }): ReactNode {
  if (options.signUp === 'closed' && !options.mail) {
    return (
      <p>
        Sign-up is closed, and your provider does not confirm who has which address. Ask the site’s
        admin for a link to your account.
      </p>
    );
  }
  const send = async (typed: Typed): Promise<void> => {
    const body = { name: typed('name'), email: typed('email') };
    goToProvider(await dataOf(api.POST('/api/v1/auth/oidc/sign-up', { body })));
  };
  const form = (
    <Form action="Use this address" send={send}>
      <Name />
      <Address />
    </Form>
  );
  return isWaiting ? (
    <>
      <p className="note info" role="status">
        {nextStep(options)}
      </p>
      <details>
        <summary>
          {options.mail ? 'Send it again, or to another address' : 'Give another address'}
        </summary>
        {form}
      </details>
    </>
  ) : (
    <>
      <p>
        Your provider has not confirmed an address for you, so give one here. If you have an
        account, give its address. {nextStep(options)}
      </p>
      {form}
    </>
  );
}
