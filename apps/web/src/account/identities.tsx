import { dataOf } from '@holdout/client';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api } from '../api.js';
import { DialogButton } from '../ui/action-button.js';
import { Facts } from '../ui/facts.js';
import { Loaded } from '../ui/loaded.js';
import { Password } from '../ui/password.js';
import { Time } from '../ui/time.js';
import { useAuthOptions } from './auth.js';

export function Identities(): ReactNode {
  const hasProvider = useAuthOptions().data?.oidc;
  const list = useQuery({
    queryKey: ['identities'],
    queryFn: () => dataOf(api.GET('/api/v1/auth/identities')),
  });
  if (!hasProvider && !list.data?.identities.length) return null;
  return (
    <section>
      <h2>OpenID Connect</h2>
      <Loaded query={list}>
        {({ identities, hasPassword }) =>
          identities.length === 0 ? (
            <p>
              No provider is linked. To link it, sign out, and sign in with OpenID Connect under
              this account’s address.
            </p>
          ) : (
            <>
              {identities.map(({ issuer, subject, createdAt }) => (
                <Facts
                  key={issuer}
                  facts={{
                    Provider: issuer,
                    'Your id there': subject,
                    Linked: <Time at={createdAt} dayOnly />,
                  }}
                />
              ))}
              {hasPassword ? (
                <Unlink />
              ) : (
                <p className="muted">
                  It is your only way to sign in. To unlink it, first{' '}
                  <Link to="/reset">set a password</Link>.
                </p>
              )}
            </>
          )
        }
      </Loaded>
    </section>
  );
}

function Unlink(): ReactNode {
  return (
    <DialogButton
      label="Unlink"
      title="Unlink the provider?"
      send={(typed) =>
        dataOf(api.POST('/api/v1/auth/unlink', { body: { password: typed('password') } }))
      }
    >
      <p>
        You then sign in with your password, and other browsers are signed out. A provider that has
        verified your address is linked again if you sign in with it.
      </p>
      <Password />
    </DialogButton>
  );
}
