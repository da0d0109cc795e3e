import type { ReactNode } from 'react';
import { Input } from '../ui/form.js';

/** The input is not of type "email", which would rewrite or refuse an address that is not ASCII. */
export function Address(): ReactNode {
  return (
    <Input
      label="Email address"
      name="email"
      inputMode="email"
      autoComplete="username"
      autoCapitalize="none"
      spellCheck={false}
      required
    />
  );
}

export function NewPassword({ label }: { label: string }): ReactNode {
  return (
    <Input
      label={label}
      hint="At least ten characters."
      name="password"
      type="password"
      autoComplete="new-password"
      minLength={10}
      required
    />
  );
}
