import type { ReactNode } from 'react';
import { NarrowPage } from './narrow-page.js';
import { ResetForm } from './reset-form.js';

export function Component(): ReactNode {
  return (
    <NarrowPage title="Reset your password">
      <ResetForm action="Send the link" />
    </NarrowPage>
  );
}
