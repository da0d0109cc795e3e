import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { Input, Select, type Option } from '../ui/form.js';

interface Props {
  fields?: Schemas['Field'][];
  /** Those of an entry that is being edited. */
  answers?: Record<string, string>;
  isBaseline?: boolean;
}

/** An input for each of the organiser's fields, named as in an upload. */
export function OwnFields({ fields = [], answers, isBaseline }: Props): ReactNode {
  return fields.map(({ name, title, type, choices, required, onBoard }) => {
    const given = answers?.[name];
    // An entry from before the field was required may stay without an answer.
    const isNeeded = required && !isBaseline && (!answers || given !== undefined);
    const hint = `${isNeeded ? 'Required' : 'Optional'}. ${onBoard ? 'Shown on the board.' : 'Only your team and the organisers see it.'}`;
    const input = {
      label: title,
      hint,
      name: `field.${name}`,
      defaultValue: given,
      required: isNeeded,
    };
    if (type === 'text') return <Input key={name} {...input} maxLength={200} />;
    // The answer may be a choice that has since been removed.
    const offered = new Set([...choices, ...(given ? [given] : [])]);
    const options: Option[] = [['', isNeeded ? 'Choose…' : 'Not stated'], ...offered];
    return <Select key={name} {...input} options={options} />;
  });
}
