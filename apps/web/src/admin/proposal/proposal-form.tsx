import { useState, type ReactNode } from 'react';
import { stringify } from 'yaml';
import { NOTHING_CHOSEN } from '../../manage/definition/chosen-files.js';
import { Push } from '../../manage/definition/push.js';
import { problemsOf, useCheck } from '../../manage/definition/use-check.js';
import type { Policies } from '../../manage/settings/phase-settings.js';
import { SettingsForm, withEdits, type Edits } from '../../manage/settings/settings-form.js';
import { withKey } from '../../manage/settings/yaml-edit.js';
import { FieldFaults } from '../../ui/field-faults.js';
import { Checkbox, Input, TextArea } from '../../ui/form.js';
import { counted } from '../../ui/format.js';
import { Empty, ErrorNote, Loaded } from '../../ui/loaded.js';
import { ProblemsNote, type Problem } from '../../ui/problems.js';
import { Classes } from './classes.js';
import type { Creation } from './created.js';
import { PublicFiles } from './public-files.js';
import { Columns, TaskFields } from './task-fields.js';
import { useProposal, type Choices, type Proposal, type Report } from './use-proposal.js';

const NAMES = ['title', 'slug', 'description'] as const;

/** What needs no new reading of the file, and is written straight into the proposed definition. */
export interface Typed {
  names: Pick<Choices, (typeof NAMES)[number]>;
  edits: Edits;
}

export const NOTHING_TYPED: Typed = { names: {}, edits: [] };

const withTyped = (definition: string, { names, edits }: Typed, policies: Policies): string =>
  NAMES.reduce(
    (text, key) => (key in names ? withKey(text, [], key, names[key], ['slug', 'title']) : text),
    withEdits(definition, edits, policies),
  );

/** Splits problems into the first of each of these fields, and the rest. */
function place(problems: Problem[], fields: string[]): [Map<string, string>, Problem[]] {
  const faults = new Map<string, string>();
  const rest = problems.filter(({ code, message }) => {
    const field = fields.find((one) => code === `choose-${one}` || message.startsWith(`${one}: `));
    if (!field || faults.has(field)) return true;
    faults.set(field, message.replace(`${field}: `, ''));
    return false;
  });
  return [faults, rest];
}

interface Props {
  first: Proposal & { report: Report };
  typed: Typed;
  policies: Policies;
  onTyped: (typed: Typed) => void;
  onCreated: (creation: Creation) => void;
}

export function ProposalForm({ first, typed, policies, onTyped, onCreated }: Props): ReactNode {
  const { presets } = first.report;
  const [choices, setChoices] = useState<Choices>(
    presets.length === 1 ? { preset: presets[0] } : {},
  );
  const query = useProposal(first, choices);
  const proposal = query.data;
  const isStale = query.isPlaceholderData || !proposal;
  // A correction that cannot be read has no report, and the form must stay to undo it.
  const [report, setReport] = useState(first.report);
  if (proposal?.report && proposal.report !== report) setReport(proposal.report);
  const shown = { ...report.choices, ...choices };
  const correct = (change: Choices): void => {
    const given = Object.entries<unknown>({ ...choices, ...change });
    setChoices(Object.fromEntries(given.filter(([, value]) => value !== undefined)));
  };

  const definition = isStale ? null : proposal.definition;
  const text = definition === null ? undefined : withTyped(definition, typed, policies);
  const check = useCheck(text, proposal?.id);
  const [nameFaults, settingProblems] = place(problemsOf(check), [...NAMES]);
  const [taskFaults, taskProblems] = place(proposal?.problems ?? [], [
    'header',
    'positive',
    'seeds',
    ...(report.presets.length > 0 ? ['preset'] : []),
    ...(report.types.length > 0 ? ['type'] : []),
    ...(report.metrics.length > 0 ? ['metric'] : []),
  ]);
  const named = (name: (typeof NAMES)[number]): object => ({
    name,
    value: typed.names[name] ?? shown[name] ?? '',
    onChange: ({ target }: { target: { value: string } }) =>
      onTyped({ ...typed, names: { ...typed.names, [name]: target.value } }),
  });
  const { feedback, quota, opens, closes } = report.choices;

  const whyNotYet = (): string | undefined => {
    if (query.isFetching) return 'A worker reads the file with your corrections.';
    if (!proposal || proposal.problems.length > 0) return 'First settle what is marked above.';
    if (definition === null) return 'First confirm the classes, above.';
    return problemsOf(check).length > 0 ? 'First mend the marked fields, above.' : undefined;
  };
  const obstacle = whyNotYet();
  return (
    <>
      <h2>{report.columns.length > 0 ? 'Columns and task' : 'Task'}</h2>
      <p role="status">
        {query.isFetching
          ? 'Reading it again…'
          : report.rows > 0 && `We read ${counted(report.rows, 'row')}.`}
      </p>
      {report.columns.length > 0 && <Columns {...{ report, shown }} onChange={correct} />}
      <FieldFaults value={taskFaults}>
        <TaskFields {...{ report, shown }} onChange={correct} />
      </FieldFaults>
      {query.error && <ErrorNote error={query.error} retry={query.refetch} />}
      <ProblemsNote tone="bad" problems={taskProblems} />
      <ProblemsNote problems={proposal?.warnings} />

      <h2>Name</h2>
      <FieldFaults value={nameFaults}>
        <div className="fields">
          <Input label="Title" {...named('title')} />
          <Input
            label="Name in addresses"
            hint="It cannot be changed later."
            autoCapitalize="off"
            {...named('slug')}
          />
        </div>
        <TextArea
          label="Description"
          hint="Optional. Markdown."
          rows={3}
          {...named('description')}
        />
      </FieldFaults>

      <h2>Dates and quota</h2>
      {feedback ? (
        <SettingsForm
          text={stringify({ feedback, quota, opens, closes })}
          edits={typed.edits}
          policies={policies}
          onEdits={(edits) => onTyped({ ...typed, edits })}
          problems={settingProblems}
        />
      ) : (
        <Empty>These appear once the columns and the task are settled.</Empty>
      )}

      <h2>What participants get</h2>
      {proposal && report.files.length > 0 ? (
        <PublicFiles id={proposal.id} files={proposal.report?.files ?? []} />
      ) : (
        <Empty>The files appear once the columns and the task are settled.</Empty>
      )}
      {shown.baseline !== undefined && (
        <Checkbox
          label="Put a trivial baseline on the board"
          hint={`${report.baselineName ?? 'Such as the most frequent class'}. Its score tells a little about the labels.`}
          checked={shown.baseline}
          onChange={({ target }) => correct({ baseline: target.checked })}
        />
      )}

      {report.classes.length > 0 && (
        <>
          <h2>Classes</h2>
          <Classes
            key={report.choices.label?.join()}
            found={report.classes}
            confirmed={choices.classes}
            isStale={isStale}
            onConfirm={(classes) => correct({ classes })}
          />
        </>
      )}

      <h2>Create</h2>
      {obstacle || !proposal || text === undefined ? (
        <p className="note info" role="status">
          {obstacle}
        </p>
      ) : (
        <>
          <p>It starts as a draft, which only its organisers and the site’s admins see.</p>
          <details>
            <summary>The benchmark.yaml that this makes, which you can edit later</summary>
            <pre role="region" aria-label="benchmark.yaml" tabIndex={0}>
              {text}
            </pre>
          </details>
          <Loaded query={check}>
            {(found) => (
              <Push
                key={text}
                {...{ text, found }}
                basedOn={0}
                chosen={NOTHING_CHOSEN}
                bundle={proposal}
                onPushed={(job) => onCreated({ job, title: found.title, proposal })}
              />
            )}
          </Loaded>
        </>
      )}
    </>
  );
}
