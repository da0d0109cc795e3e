import { Fragment, type ReactNode } from 'react';

/** A name such as `high_school_physics`, whose line may break after each underscore. */
export function Breakable({ text }: { text: string }): ReactNode {
  return text.split(/(?<=_)/).map((part, at) => (
    <Fragment key={at}>
      {at > 0 && <wbr />}
      {part}
    </Fragment>
  ));
}
