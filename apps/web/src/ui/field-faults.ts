import { ApiProblem, type Schemas } from '@holdout/client';
import { createContext, useLayoutEffect, useState, type RefObject } from 'react';

type Fault = NonNullable<Schemas['ProblemDocument']['fields']>[number];

/** By a field's name, what the server found wrong with it. */
export const FieldFaults = createContext<ReadonlyMap<string, string>>(new Map());

export const faultsOf = (error: unknown): Fault[] =>
  (error instanceof ApiProblem && error.document.fields) || [];

/** The server's message continues the field's name, as in "may not be empty", or is a sentence. */
export const sentence = (label: string, message: string): string =>
  /^[a-z]/.test(message) ? `${label} ${message.replace(/\.?$/, '.')}` : `${label}: ${message}`;

/** For a key that no field shows: "pretrainingTokens" gives "Pretraining tokens". */
export const labelOf = (name: string): string =>
  name
    .replace(/\.\d+/g, '')
    .replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
    .replaceAll('.', ' ')
    .replace(/^./, (first) => first.toUpperCase());

/** The field that has the fault's name, or that of the list or the innermost key in it. */
function fieldFor(form: HTMLFormElement, { name }: Fault): HTMLInputElement | undefined {
  const fields = [...form.querySelectorAll<HTMLInputElement>('.field > [name]')];
  const steps = name.split('.');
  return [name, steps[0], steps.at(-1)]
    .map((one) => fields.find((field) => field.name === one))
    .find(Boolean);
}

interface Placed {
  /** The value for `FieldFaults`. A fault goes when its field is edited. */
  faults: ReadonlyMap<string, string>;
  /** The error, or the part of it that belongs to none of the form's fields. */
  rest: Error | null;
}

const NONE: Placed = { faults: new Map(), rest: null };

/** Hands a refusal's faults to the form's fields, unfolds those, and moves the focus to the first. */
export function useFieldFaults(
  formRef: RefObject<HTMLFormElement | null>,
  error: Error | null,
): Placed {
  const [placed, setPlaced] = useState(NONE);
  useLayoutEffect(() => {
    const form = formRef.current;
    if (!form || !(error instanceof ApiProblem) || faultsOf(error).length === 0) return undefined;
    const faults = new Map<string, string>();
    const others: Fault[] = [];
    for (const fault of faultsOf(error)) {
      const field = fieldFor(form, fault);
      if (!field) others.push(fault);
      else if (!faults.has(field.name)) {
        field.closest('details')?.setAttribute('open', '');
        if (faults.size === 0) field.focus();
        faults.set(field.name, fault.message);
      }
    }
    const rest = others.length > 0 ? new ApiProblem({ ...error.document, fields: others }) : null;
    const show = (): void => setPlaced({ faults: new Map(faults), rest });
    // Rendering in the middle of the event would put back the old value of a controlled field.
    const edited = ({ target }: Event): void => {
      const field = target as HTMLInputElement;
      if (field.form === form && faults.delete(field.name)) setTimeout(show);
    };
    show();
    document.addEventListener('input', edited);
    return () => document.removeEventListener('input', edited);
  }, [formRef, error]);
  return faultsOf(error).length > 0 ? placed : { ...NONE, rest: error };
}
