import './settings.css';
import { useState, type ReactNode } from 'react';
import { FEEDBACK, PERIODS, SCHEDULE } from '../../benchmark/words.js';
import { FieldFaults } from '../../ui/field-faults.js';
import { Input, Select } from '../../ui/form.js';
import { ProblemsNote, type Problem } from '../../ui/problems.js';
import { MomentField } from './moment-field.js';
import {
  policyIn,
  readSettings,
  SETTINGS,
  withSettings,
  type PhaseSettings,
  type Policies,
  type Setting,
  type Settings,
} from './phase-settings.js';
import { zoneOf, type Zone } from './zones.js';

/** What was typed, for each phase in order. */
export type Edits = (Partial<Settings> | undefined)[];

/** Always made from the original, so a field that is cleared and filled again keeps its comment. */
export const withEdits = (text: string, edits: Edits, policies: Policies): string =>
  (readSettings(text, policies) ?? []).reduce(
    (edited, { path }, at) => withSettings(edited, path, edits[at] ?? {}, policies),
    text,
  );

interface Props {
  /** The definition before the edits. */
  text: string;
  edits: Edits;
  policies: Policies;
  onEdits: (edits: Edits) => void;
  /** What the check of the edited text found. */
  problems?: Problem[];
}

/** The dates, quota and policy of each phase of a definition. */
export function SettingsForm({ text, edits, policies, onEdits, problems = [] }: Props): ReactNode {
  const phases = readSettings(withEdits(text, edits, policies), policies);
  const dates = phases?.flatMap(({ settings }) => [settings.closes, settings.opens]);
  const [zone, setZone] = useState(zoneOf(dates?.find(Boolean)));
  if (!phases) {
    return (
      <p className="note warn">
        This definition shares its dates or quota through YAML anchors, which a form cannot keep.
        Edit its text.
      </p>
    );
  }
  const isAtField = (problem: Problem): boolean =>
    phases.some((phase) => SETTINGS.some((setting) => errorAt(phase, setting, [problem])));
  return (
    <div className="stacked settings">
      <Select
        label="Time zone"
        hint="You type the times below in this zone. Participants see each in their own, in UTC and in AoE."
        value={zone}
        onChange={({ target }) => setZone(target.value as Zone)}
        options={[
          ['own', `Yours: ${Intl.DateTimeFormat().resolvedOptions().timeZone}`],
          ['UTC', 'UTC'],
          ['AoE', 'Anywhere on Earth (AoE): UTC−12'],
        ]}
      />
      <div className="columns phases">
        {phases.map((phase, at) => (
          <PhaseFields
            key={at}
            {...{ zone, policies, problems }}
            phase={{ ...phase, settings: { ...phase.settings, ...edits[at] } }}
            onChange={(change) =>
              onEdits(phases.map((_, of) => (of === at ? { ...edits[of], ...change } : edits[of])))
            }
          />
        ))}
      </div>
      <ProblemsNote tone="bad" problems={problems.filter((problem) => !isAtField(problem))} />
    </div>
  );
}

/** A problem of a definition starts with its key, which may be the phase's or the top level's. */
function errorAt(
  { name, path }: PhaseSettings,
  setting: Setting,
  problems: Problem[],
): string | undefined {
  const keys = [`phases[${path[1] ?? 0}].${setting}: `, `${setting}: `];
  for (const { message } of problems) {
    const key = keys.find((one) => message.startsWith(one));
    const [cause, concerned] = message.split(' This concerns the phase ') as [string, string?];
    if (key && (!concerned || concerned.includes(`"${name}"`)))
      return cause.slice(key.length).replace(/`opens`, which is \S+/, 'the opening.');
  }
  return undefined;
}

interface PhaseProps {
  phase: PhaseSettings;
  zone: Zone;
  policies: Policies;
  problems: Problem[];
  onChange: (change: Partial<Settings>) => void;
}

function PhaseFields({ phase, zone, policies, problems, onChange }: PhaseProps): ReactNode {
  const { name, settings } = phase;
  const { feedback, 'reveal.every': every } = settings;
  const policy = policyIn(policies, feedback);
  const field = (setting: Setting): { name: string; value: string } => ({
    name: setting,
    value: settings[setting],
  });
  const faults = new Map<string, string>();
  for (const setting of SETTINGS) {
    const error = errorAt(phase, setting, problems);
    if (error) faults.set(setting, error);
  }
  const moment = (setting: Setting, label: string, time: string, ifEmpty: string): ReactNode => (
    <MomentField
      {...{ label, zone, ifEmpty, ...field(setting) }}
      usualTime={time}
      onChange={(value) => onChange({ [setting]: value })}
    />
  );
  return (
    <FieldFaults value={faults}>
      <fieldset className="card stacked">
        {name !== undefined && <legend>Phase {name}</legend>}
        <Select
          label="Feedback policy"
          hint={policy && `Participants read: “${FEEDBACK[policy.feedback]}”`}
          options={policies.map((one) => one.feedback)}
          {...field('feedback')}
          onChange={({ target }) => onChange({ feedback: target.value })}
        />
        {moment('opens', 'Opens', '00:00:00', 'With no date, it is open at once.')}
        {moment('closes', 'Closes', '23:59:59', 'With no date, there is no deadline.')}
        {(policy?.isSplit === true || (policy?.seals && every)) && (
          <Select
            label="Reveals"
            options={[['', 'One reveal'], ...Object.entries(SCHEDULE)]}
            {...field('reveal.every')}
            onChange={({ target }) => onChange({ 'reveal.every': target.value, 'reveal.at': '' })}
          />
        )}
        {policy?.seals &&
          !every &&
          moment('reveal.at', 'Reveal on', '00:00:00', 'With no date, you reveal by hand.')}
        <div className="quota">
          {(Object.keys(PERIODS) as (keyof typeof PERIODS)[]).map((period) => (
            <Input
              key={period}
              label={`Quota ${PERIODS[period]}`}
              inputMode="numeric"
              placeholder="No limit"
              {...field(`quota.${period}`)}
              onChange={({ target }) => onChange({ [`quota.${period}`]: target.value.trim() })}
            />
          ))}
          <small>
            Scored submissions for each team. Each score tells a little about the labels, so keep
            this low.
          </small>
        </div>
      </fieldset>
    </FieldFaults>
  );
}
