import { dataOf } from '@holdout/client';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useId, useRef, type ReactNode } from 'react';
import { api, queryClient, REFRESH_MS } from '../api.js';
import { viewerQuery } from '../session.js';
import { Form, type Typed } from '../ui/form.js';
import { Password } from '../ui/password.js';

/** Covers the page when a session has ended, and leaves it as it was for the same user's return. */
export function SignInAgain({ email }: { email: string }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  // The user may sign in on another tab.
  useQuery({ ...viewerQuery, refetchInterval: REFRESH_MS, refetchOnWindowFocus: 'always' });
  useEffect(() => {
    dialog.current?.showModal();
    return () => void queryClient.invalidateQueries();
  }, []);
  const send = (typed: Typed): Promise<unknown> =>
    dataOf(api.POST('/api/v1/auth/sign-in', { body: { email, password: typed('password') } }));
  return (
    <dialog
      ref={dialog}
      className="covering"
      aria-labelledby={id}
      onClose={() => dialog.current?.showModal()}
    >
      <header>
        <h2 id={id}>Your session has ended</h2>
      </header>
      <Form action="Sign in" send={send}>
        <p>Sign in as {email} to go on. What you have typed or chosen is kept.</p>
        <input name="email" value={email} autoComplete="username" readOnly hidden />
        <Password />
      </Form>
      <p>
        <a href="/sign-in" target="_blank">
          Sign in another way, or reset your password
        </a>{' '}
        <small>(opens a new tab)</small>
      </p>
      <button type="button" onClick={() => location.reload()}>
        Stay signed out
      </button>
    </dialog>
  );
}
