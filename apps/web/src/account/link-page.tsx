import { dataOf, type Schemas } from '@holdout/client';
import { useState, type ReactNode } from 'react';
import { Link, useLocation, useNavigate } from 'react-router';
import { api } from '../api.js';
import { Form, type Typed } from '../ui/form.js';
import { signIn } from './auth.js';
import { NewPassword } from './fields.js';
import { NarrowPage } from './narrow-page.js';

export function Component(): ReactNode {
  const secret = useLocation().hash.slice(1);
  return (
    <NarrowPage title="Set your password">
      {secret ? (
        <Redeem key={secret} secret={secret} />
      ) : (
        <p className="note bad" role="alert">
          This link is cut short. Open the whole of it, with the part after the #.
        </p>
      )}
    </NarrowPage>
  );
}

function Redeem({ secret }: { secret: string }): ReactNode {
  const navigate = useNavigate();
  const [owner, setOwner] = useState<Schemas['User']>();
  const redeem = async (typed: Typed): Promise<void> => {
    const password = typed('password');
    const user = await dataOf(api.POST('/api/v1/auth/redeem', { body: { secret, password } }));
    if (user.status !== 'active') return setOwner(user);
    // The link is spent by now, so a failure to sign in must not offer the form again.
    await signIn(user.email, password).then(
      () => navigate('/account', { replace: true }),
      () => setOwner(user),
    );
  };
  if (owner) {
    return (
      <p className="note good" role="status">
        The password of {owner.email} is set. You can <Link to="/sign-in">sign in</Link>{' '}
        {owner.status === 'active' ? 'now' : 'once an admin has approved the account'}.
      </p>
    );
  }
  return (
    <Form action="Set the password" send={redeem}>
      <p>
        The link works once. To confirm your address, give the password that you signed up with.
        Replacing a password revokes your API tokens and signs you out elsewhere.
      </p>
      <NewPassword label="Password" />
    </Form>
  );
}
