import { dataOf, LEAKAGE, type AuditParams, type Schemas } from '@holdout/client';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../../api.js';
import { Select } from '../../ui/form.js';
import { count } from '../../ui/format.js';
import { Empty, Loaded } from '../../ui/loaded.js';
import { Pager, usePage } from '../../ui/pager.js';
import { Table } from '../../ui/table.js';
import { Tag } from '../../ui/tag.js';
import { useUrlState } from '../../ui/url-state.js';
import { LoggedRead } from '../../ui/logged-read.js';
import type { TaskLeakage } from './use-leakage.js';

type Page = Schemas['LeakageMatches'];
type List = Page['list'];

const LISTS: Record<List, { title: string; sides: [string, string] }> = {
  duplicates: { title: 'Test rows in train', sides: ['Test', 'Train'] },
  validationDuplicates: { title: 'Test rows in validation', sides: ['Test', 'Validation'] },
  validationInTrain: { title: 'Validation rows in train', sides: ['Validation', 'Train'] },
  sharedFields: { title: 'Test rows that share a field with train', sides: ['Test', 'Train'] },
  repeats: { title: 'Repeats within the test set', sides: ['Test', 'Earlier test row'] },
};

interface Props {
  task: TaskLeakage;
  params: AuditParams;
  finishedAt: string | null;
}

export function Matches({ task, params, finishedAt }: Props): ReactNode {
  const [url, set] = useUrlState();
  const lists = Object.keys(LISTS) as List[];
  const list =
    lists.find((one) => one === url.list) ??
    lists.find((one) => task.counts[one] > 0) ??
    'duplicates';
  const query = { ...params.query, task: task.name, list, ...usePage() };
  const read = (sealed?: 'true'): Promise<Page> =>
    dataOf(api.GET(`${LEAKAGE}/matches`, { params: { ...params, query: { ...query, sealed } } }));
  const page = useQuery({
    queryKey: ['matches', params.path, query, finishedAt],
    queryFn: () => read(),
  });
  return (
    <>
      <div className="toolbar">
        <Select
          label="Matches"
          value={list}
          options={lists.map((one) => [one, `${LISTS[one].title} (${count(task.counts[one])})`])}
          onChange={({ target }) => set({ list: target.value })}
        />
      </div>
      {task.textWithheld && (
        <p className="note info">
          This task’s text is its hidden gold, so only ids are shown. <code>holdout audit</code>{' '}
          shows the text on your own machine.
        </p>
      )}
      <Loaded query={page}>
        {(shown) =>
          shown.total === 0 ? (
            <Empty>None was found.</Empty>
          ) : (
            <>
              {shown.sealed && (
                <LoggedRead
                  key={JSON.stringify(query)}
                  label="Look at which labels conflict"
                  read={() => read('true')}
                >
                  {(whole) => <Conflicts {...whole} />}
                </LoggedRead>
              )}
              <SideBySide {...shown} />
              <Pager total={shown.total} />
              {shown.found > shown.total && (
                <small>
                  The site keeps {count(shown.total)} of {count(shown.found)} matches.{' '}
                  <code>holdout audit --json</code> lists them all.
                </small>
              )}
            </>
          )
        }
      </Loaded>
    </>
  );
}

function Conflicts({ matches }: Page): ReactNode {
  const ids = new Set(matches.filter(({ labelsConflict }) => labelsConflict).map(({ id }) => id));
  return (
    <p className="note info">
      Rows of this page whose match has another label: {[...ids].join(', ') || 'none'}.
    </p>
  );
}

function SideBySide({ list, fields, matches }: Page): ReactNode {
  return (
    <Table label={LISTS[list].title} className="matches" titles={[...LISTS[list].sides, 'Match']}>
      {matches.map((match, at) => (
        <tr key={at}>
          <ExampleCell id={match.id} fields={fields} text={match.text} other={match.otherText} />
          <ExampleCell
            id={match.otherId}
            fields={fields}
            text={match.otherText}
            other={match.text}
          />
          <td>
            <span className="row">
              <Tag>
                {match.kind === 'near' ? `near, ${match.similarity.toFixed(2)}` : match.kind}
              </Tag>
              {match.possible && <Tag>short</Tag>}
              {match.swapped && <Tag>swapped</Tag>}
              {match.copies > 1 && <Tag>{count(match.copies)} copies</Tag>}
              {match.labelsConflict && <Tag tone="warn">labels conflict</Tag>}
            </span>
          </td>
        </tr>
      ))}
    </Table>
  );
}

/** Splits a text so that its words have the odd positions. */
const WORD = /([\p{L}\p{M}\p{N}]+)/u;

/** One example of a match. Words that the other example lacks are highlighted. */
function ExampleCell(props: {
  id: string;
  fields: string[];
  text?: string[];
  other?: string[];
}): ReactNode {
  const { id, fields, text = [], other = [] } = props;
  const shared = new Set(other.join(' ').toLowerCase().split(WORD));
  return (
    <td>
      <small className="aside">id {id}</small>
      {text.map((field, at) => (
        <p key={at}>
          {fields.length > 1 && <small>{fields[at]}: </small>}
          <bdi>
            {field
              .split(WORD)
              .map((part, place) =>
                place % 2 === 1 && !shared.has(part.toLowerCase()) ? (
                  <mark key={place}>{part}</mark>
                ) : (
                  part
                ),
              )}
          </bdi>
        </p>
      ))}
    </td>
  );
}
