import './researcher.css';
import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { BUDGETS } from '../benchmark/words.js';
import { Input, Select, TextArea, type Option, type Typed } from '../ui/form.js';

export function NameFields(given: { name?: string; description?: string }): ReactNode {
  return (
    <>
      <Input
        label="Name"
        hint="What the board calls this entry."
        name="name"
        defaultValue={given.name}
        maxLength={100}
        required
      />
      <TextArea
        label="Description"
        hint="Optional, in Markdown."
        name="description"
        defaultValue={given.description}
        rows={3}
      />
    </>
  );
}

const ANSWERS: Option[] = [
  ['', 'Not stated'],
  ['true', 'Yes'],
  ['false', 'No'],
];

type Declared = Schemas['Declared'];

const TEXTS: Record<string, [label: string, placeholder?: string]> = {
  ...Object.fromEntries(Object.entries(BUDGETS).map(([name, label]) => [name, [label]])),
  paperUrl: ['Link to the paper', 'https://'],
  codeUrl: ['Link to the code', 'https://'],
  trainingCutoff: ['Training cut-off', '2026-03'],
};

const QUESTIONS = {
  preprocessingOnTrainOnly: 'Was preprocessing fitted on training data alone?',
  testSetGuidedChoices: 'Did the test set guide any choice?',
};

const asTyped = (declared: Declared, name: string): string =>
  String(declared[name as keyof Declared] ?? '');

export function DeclaredInputs({ declared = {} }: { declared?: Declared }): ReactNode {
  return (
    <>
      <small>
        What follows is optional, and shown as you declare it. Write a number as 110M or 1.1e8.
      </small>
      <div className="pairs">
        {Object.entries(TEXTS).map(([name, [label, placeholder]]) => (
          <Input
            key={name}
            {...{ name, label, placeholder }}
            inputMode={name.endsWith('Url') ? 'url' : undefined}
            defaultValue={asTyped(declared, name)}
          />
        ))}
      </div>
      {Object.entries(QUESTIONS).map(([name, label]) => (
        <Select
          key={name}
          {...{ name, label }}
          options={ANSWERS}
          defaultValue={asTyped(declared, name)}
        />
      ))}
    </>
  );
}

/** What was edited in `DeclaredInputs`, as the API takes it. */
export function declaredChanges(declared: Declared, typed: Typed): object {
  const edited = Object.keys({ ...TEXTS, ...QUESTIONS }).filter(
    (name) => typed(name) !== asTyped(declared, name),
  );
  return Object.fromEntries(
    edited.map((name) => {
      const text = typed(name).trim();
      return [name, text && name in QUESTIONS ? text === 'true' : text || null];
    }),
  );
}

export function DeclaredFields(): ReactNode {
  return (
    <details className="declared">
      <summary>Size, compute, links and method</summary>
      <div className="form">
        <DeclaredInputs />
      </div>
    </details>
  );
}
