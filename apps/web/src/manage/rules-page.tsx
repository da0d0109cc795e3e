import { dataOf, type Schemas } from '@holdout/client';
import { useState, type ReactNode } from 'react';
import { api, queryClient } from '../api.js';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import { useRules } from '../benchmark/use-rules.js';
import { Checkbox, Form, Input, Select, TextArea, type Send } from '../ui/form.js';
import { LeaveGuard } from '../ui/leave-guard.js';
import { Loaded } from '../ui/loaded.js';
import { Title } from '../ui/title.js';

type Rules = Schemas['Rules'];
type Change = Partial<Omit<Rules, 'terms' | 'warnings'> & { terms: string | null }>;

export function Component(): ReactNode {
  return (
    <>
      <Title parts={['Rules', useBenchmark().title]} />
      <Loaded query={useRules()}>{(rules) => <RulesForm rules={rules} />}</Loaded>
    </>
  );
}

/** Sends only what was edited, so that it neither undoes a colleague's change nor renews the terms. */
function RulesForm({ rules }: { rules: Rules }): ReactNode {
  const { slug } = useBenchmark();
  const [body, setBody] = useState<Change>({});
  const edit = (change: Change): void => setBody({ ...body, ...change });
  const shown = { ...rules, terms: rules.terms?.text, ...body };
  const send: Send = async (_, header) => {
    const params = { path: { slug }, header };
    const saved = await dataOf(api.PATCH('/api/v1/benchmarks/{slug}/rules', { params, body }));
    queryClient.setQueryData(['rules', slug], saved);
    setBody({});
  };
  const isEdited = Object.keys(body).length > 0;
  return (
    <Form
      action="Save the rules"
      send={send}
      done={() => (isEdited ? 'Saved, except your latest edits.' : 'Saved.')}
    >
      <LeaveGuard when={isEdited} />
      <Select
        label="Status"
        value={shown.status}
        onChange={({ target }) => edit({ status: target.value as Rules['status'] })}
        options={[
          ['draft', 'Draft: only organisers see it'],
          ['published', 'Published'],
          ['archived', 'Archived: takes no submissions'],
        ]}
      />
      <Select
        label="Visibility"
        value={shown.visibility}
        onChange={({ target }) => edit({ visibility: target.value as Rules['visibility'] })}
        options={[
          ['public', 'Public'],
          ['invitation', 'By invitation'],
        ]}
      />
      <Input
        label="Largest team"
        name="maxTeamSize"
        hint="Empty for no limit. A team that is already larger stays as it is."
        type="number"
        min={1}
        value={shown.maxTeamSize ?? ''}
        onChange={({ target }) => edit({ maxTeamSize: target.value ? Number(target.value) : null })}
      />
      <Checkbox
        label="Lock the teams"
        hint="Members cannot invite, join, leave or rename. You can still merge and remove."
        checked={shown.teamsLocked}
        onChange={({ target }) => edit({ teamsLocked: target.checked })}
      />
      <TextArea
        label="Terms"
        name="terms"
        hint="Empty for none. Each person accepts them before submitting, and again after any change."
        rows={8}
        value={shown.terms ?? ''}
        onChange={({ target }) => edit({ terms: target.value || null })}
      />
    </Form>
  );
}
