import { use, type ReactNode } from 'react';
import { taskType } from '../../benchmark/words.js';
import { FieldFaults } from '../../ui/field-faults.js';
import { Checkbox, Select, type Option } from '../../ui/form.js';
import { count } from '../../ui/format.js';
import { Table } from '../../ui/table.js';
import { changeOfRole, OF_THE_COLUMNS, OF_THE_TYPE, roleOf, type Role } from './choices.js';
import type { Choices, Report } from './use-proposal.js';

interface ChoiceProps {
  report: Report;
  /** The proposal, with the corrections so far. */
  shown: Choices;
  onChange: (change: Choices) => void;
}

const ROLES: Record<Role, string> = {
  id: 'Id (public)',
  text: 'Text (public)',
  label: 'Label (hidden)',
  hidden: 'Not used (hidden)',
};

const CHOOSE: Option = ['', 'Choose…'];
const FIRST_ROWS: Option[] = [
  ['true', 'the columns’ names'],
  ['false', 'an example'],
];
const USUAL_SEEDS = [1, 2, 3, 5, 10];

export function Columns({ report, shown, onChange }: ChoiceProps): ReactNode {
  return (
    <Table
      label="Columns"
      className="roomy"
      titles={['Column', 'Use', '#Different values', 'Examples']}
    >
      {report.columns.map(({ name, distinct, examples, note }) => (
        <tr key={name}>
          <th scope="row">
            {name}
            {note && <small className="aside">{note}</small>}
          </th>
          <td>
            <select
              aria-label={`Use of ${name}`}
              value={roleOf(name, shown)}
              onChange={({ target }) => onChange(changeOfRole(name, target.value as Role, shown))}
            >
              {Object.entries(ROLES).map(([role, words]) => (
                <option key={role} value={role}>
                  {words}
                </option>
              ))}
            </select>
          </td>
          <td className="number">{count(distinct)}</td>
          <td className="examples">
            {examples.map((example, at) => (
              <div key={at}>{example}</div>
            ))}
          </td>
        </tr>
      ))}
    </Table>
  );
}

export function TaskFields({ report, shown, onChange }: ChoiceProps): ReactNode {
  const select = (
    name: 'preset' | 'type' | 'metric' | 'positive',
    label: string,
    options: Option[],
    resets?: Choices,
  ): ReactNode =>
    options.length > 0 && (
      <Select
        {...{ name, label }}
        value={shown[name] ?? ''}
        options={shown[name] ? options : [CHOOSE, ...options]}
        onChange={({ target }) => onChange({ ...resets, [name]: target.value })}
      />
    );
  const faults = use(FieldFaults);
  const isWanted = (name: keyof Choices): boolean => shown[name] !== undefined || faults.has(name);
  const { seeds = 1 } = shown;
  const types = report.types.map((type): Option => [type, taskType(type)]);
  const classes = shown.classes ?? report.classes.map(({ name }) => name);
  return (
    <>
      <div className="fields">
        {select('preset', 'Known data set', report.presets, OF_THE_COLUMNS)}
        {select('type', 'Type of task', types, OF_THE_TYPE)}
        {select('metric', 'Metric', report.metrics)}
        {isWanted('positive') && select('positive', 'Positive class', classes)}
        {isWanted('header') && (
          <Select
            name="header"
            label="The first row is"
            value={String(shown.header ?? '')}
            options={shown.header === undefined ? [CHOOSE, ...FIRST_ROWS] : FIRST_ROWS}
            onChange={({ target }) =>
              onChange({ ...OF_THE_COLUMNS, header: target.value === 'true' })
            }
          />
        )}
        <Select
          name="seeds"
          label="Runs for each entry"
          hint="The board ranks their median."
          value={seeds}
          options={[...new Set([...USUAL_SEEDS, seeds])].map(String)}
          onChange={({ target }) => onChange({ seeds: Number(target.value) })}
        />
      </div>
      {shown.shuffle !== undefined && (
        <Checkbox
          label="Shuffle the rows, and give them new ids"
          hint="For a file whose order or ids tell something of the labels."
          checked={shown.shuffle}
          onChange={({ target }) => onChange({ shuffle: target.checked })}
        />
      )}
    </>
  );
}
