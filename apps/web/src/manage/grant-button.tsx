import { dataOf, type Schemas } from '@holdout/client';
import { useState, type ReactNode } from 'react';
import { api } from '../api.js';
import { phaseOf, useBenchmark } from '../benchmark/use-benchmark.js';
import { DialogButton } from '../ui/action-button.js';
import { Input, Select, type Send } from '../ui/form.js';

type Team = Schemas['TeamDetails'];

/** A time as a `datetime-local` field holds it: in the reader's zone, to the minute. */
function localTime(at: string): string {
  const time = new Date(at);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** The form's fields, filled in with what the team has been granted in that phase. */
function grantedTo({ grants }: Team, phase: string): Record<'extraQuota' | 'closes', string> {
  const { extraQuota = 0, closes } = grants?.find((grant) => grant.phase === phase) ?? {};
  return { extraQuota: String(extraQuota), closes: closes ? localTime(closes) : '' };
}

export function GrantButton({ team }: { team: Team }): ReactNode {
  const benchmark = useBenchmark();
  const [chosen, choose] = useState<string>();
  const phase = phaseOf(benchmark, chosen).name;
  const granted = grantedTo(team, phase);
  // Only an edited half is sent, so the other stays even if a colleague has just changed it.
  const send: Send = (typed, header) => {
    const [extraQuota, closes] = [typed('extraQuota'), typed('closes')];
    const body = {
      ...(extraQuota !== granted.extraQuota && { extraQuota: Number(extraQuota) }),
      ...(closes !== granted.closes && { closes: closes ? new Date(closes).toISOString() : null }),
    };
    const params = { path: { slug: benchmark.slug, team: team.id }, query: { phase }, header };
    return dataOf(api.PUT('/api/v1/benchmarks/{slug}/teams/{team}/extension', { params, body }));
  };
  return (
    <DialogButton label="Extend" title={`An extension for ${team.name}`} action="Grant" send={send}>
      <Select
        label="Phase"
        value={phase}
        onChange={({ target }) => choose(target.value)}
        options={benchmark.phases.map(({ name }) => name)}
      />
      <Input
        key={`quota ${phase}`}
        label="Extra submissions"
        hint="Added to each limit of the quota."
        name="extraQuota"
        type="number"
        min={0}
        defaultValue={granted.extraQuota}
      />
      <Input
        key={`deadline ${phase}`}
        label="Later deadline"
        hint={`Empty for none. In your time zone, ${Intl.DateTimeFormat().resolvedOptions().timeZone}.`}
        name="closes"
        type="datetime-local"
        defaultValue={granted.closes}
      />
    </DialogButton>
  );
}
