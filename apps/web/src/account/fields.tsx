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

/** With `isKnown`, a password manager offers the one that it has, and makes no new one. */
export function NewPassword({ label, isKnown }: { label: string; isKnown?: boolean }): ReactNode {
  return (
    <Input
      label={label}
      hint="At least ten characters."
      name="password"
      type="password"
      autoComplete={isKnown ? 'current-password' : 'new-password'}
      minLength={10}
      required
    />
  );
}

export function Name(): ReactNode {
  return (
    <Input
      label="Name"
      hint="Boards show it, until you name a team."
      name="name"
      autoComplete="name"
      maxLength={100}
      required
    />
  );
}
