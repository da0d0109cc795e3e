import { dataOf, type Schemas } from '@holdout/client';
import { personTag } from '@holdout/formats/tables';
import { useState, type ReactNode } from 'react';
import { api } from '../api.js';
import { DestroyButton } from '../manage/destroy-button.js';
import { useViewer } from '../shell/viewer.js';
import { ActionButton, DialogButton } from '../ui/action-button.js';
import { Copyable } from '../ui/copyable.js';
import { Tag } from '../ui/tag.js';

const TONES = { pending: 'warn', active: 'good', suspended: 'bad', erased: undefined } as const;

type Change = Partial<Pick<Schemas['User'], 'isAdmin' | 'mayPushPrograms'>> & {
  status?: 'active' | 'suspended';
};

export function UserRow({ user }: { user: Schemas['User'] }): ReactNode {
  const { id, name, email, emailConfirmed, status, isAdmin, mayPushPrograms } = user;
  const isSelf = useViewer().data?.user?.id === id;
  const [link, setLink] = useState<string | null>(null);
  const params = { path: { user: id } };
  const change = (body: Change) => (): Promise<unknown> =>
    dataOf(api.PATCH('/api/v1/users/{user}', { params, body }));
  const makeLink = async (): Promise<void> => {
    const body = { handOver: true };
    setLink((await dataOf(api.POST('/api/v1/users/{user}/links', { params, body }))).link);
  };
  const isActive = status === 'active';
  return (
    <>
      <tr>
        <th scope="row">
          {name}{' '}
          <small className="unbroken">
            {isSelf && 'you, '}
            {personTag({ id })}
          </small>
          {status !== 'erased' && (
            <small className="aside">
              {email}
              {!emailConfirmed && ' (not confirmed)'}
            </small>
          )}
        </th>
        <td>
          <span className="row">
            <Tag tone={TONES[status]}>{status}</Tag>
            {isAdmin && <Tag tone="info">admin</Tag>}
            {mayPushPrograms && !isAdmin && <Tag tone="info">may push programs</Tag>}
          </span>
        </td>
        <td className="row-actions">
          {status === 'pending' && (
            <ActionButton label="Approve" act={change({ status: 'active' })} />
          )}
          {status === 'suspended' && (
            <ActionButton label="Reinstate" act={change({ status: 'active' })} />
          )}
          {isActive && <ActionButton label="Make a password link" act={makeLink} />}
          {isActive && !isAdmin && (
            <DialogButton
              label="Make admin"
              title={`Make ${name} an admin?`}
              send={change({ isAdmin: true })}
            >
              <p>
                {email} will be able to manage every user and benchmark, look at sealed scores, and
                purge.
              </p>
            </DialogButton>
          )}
          {isActive && !isAdmin && !mayPushPrograms && (
            <DialogButton
              label="Allow programs"
              title={`Let ${name} push programs?`}
              send={change({ mayPushPrograms: true })}
            >
              <p>
                {email} will be able to push scoring programs to the benchmarks that they organise.
                Your workers then run their code, in a sandbox.
              </p>
            </DialogButton>
          )}
          {mayPushPrograms && !isAdmin && (
            <ActionButton label="Disallow programs" act={change({ mayPushPrograms: false })} />
          )}
          {isAdmin && !isSelf && (
            <ActionButton label="Unmake admin" act={change({ isAdmin: false })} />
          )}
          {(isActive || status === 'pending') && !isSelf && (
            <DialogButton
              label="Suspend"
              title={`Suspend ${name}?`}
              send={change({ status: 'suspended' })}
            >
              <p>
                The tokens, cookies and links of {email} end at once, and for good. Their entries
                stay.
              </p>
            </DialogButton>
          )}
          {status !== 'erased' && !isSelf && (
            <DestroyButton
              verb="Erase"
              title={`Erase ${name}?`}
              name={name}
              destroy={() => dataOf(api.DELETE('/api/v1/users/{user}', { params }))}
            >
              <p>
                This deletes the name, address, password and tokens of {email}, and takes them out
                of every team and role. A team that bears their name becomes “Erased user”.
              </p>
              <p>
                Their entries stay, with their files, and so does any text that someone typed for a
                team or an entry. To remove an entry, purge it.
              </p>
            </DestroyButton>
          )}
        </td>
      </tr>
      {link && isActive && (
        <tr>
          <td colSpan={3}>
            <span role="status">
              Hand this to {name} ({email}) alone. It sets their password, once.
            </span>
            <Copyable text={link} what="the link" />
          </td>
        </tr>
      )}
    </>
  );
}
