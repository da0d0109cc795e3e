import type { ReactNode } from 'react';
import { BUDGETS } from '../benchmark/words.js';
import { Input, Select, TextArea, type Option } from '../ui/form.js';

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

export function DeclaredFields(): ReactNode {
  return (
    <details className="declared">
      <summary>Size, compute, links and method</summary>
      <div className="form">
        <small>All optional, and shown as you declare it. Write a number as 110M or 1.1e8.</small>
        <div className="pairs">
          {Object.entries(BUDGETS).map(([name, label]) => (
            <Input key={name} label={label} name={name} />
          ))}
          <Input label="Link to the paper" name="paperUrl" inputMode="url" placeholder="https://" />
          <Input label="Link to the code" name="codeUrl" inputMode="url" placeholder="https://" />
          <Input label="Training cut-off" name="trainingCutoff" placeholder="2026-03" />
        </div>
        <Select
          label="Was preprocessing fitted on training data alone?"
          name="preprocessingOnTrainOnly"
          options={ANSWERS}
        />
        <Select
          label="Did the test set guide any choice?"
          name="testSetGuidedChoices"
          options={ANSWERS}
        />
      </div>
    </details>
  );
}
