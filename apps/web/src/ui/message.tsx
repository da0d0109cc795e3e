import type { ReactNode } from 'react';
import { partsOf } from './message-parts.js';
import { Time } from './time.js';

/** A message of the server, as the site words things. */
export function Message({ text }: { text: string }): ReactNode {
  return partsOf(text).map((part, at) => {
    if (typeof part === 'string') return part;
    return 'code' in part ? <code key={at}>{part.code}</code> : <Time key={at} {...part} />;
  });
}
