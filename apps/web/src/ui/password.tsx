import type { ReactNode } from 'react';
import { Input } from './form.js';

/** Asks for the password that the user has now. */
export function Password(): ReactNode {
  return (
    <Input
      label="Password"
      name="password"
      type="password"
      autoComplete="current-password"
      required
    />
  );
}
