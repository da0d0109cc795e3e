import { dataOf, type Schemas } from '@holdout/client';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { api } from '../api.js';
import { DialogButton } from '../ui/action-button.js';
import { Copyable } from '../ui/copyable.js';
import { Form, Input, Select, type Typed } from '../ui/form.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Table } from '../ui/table.js';
import { Time } from '../ui/time.js';

export function Tokens(): ReactNode {
  const list = useQuery({ queryKey: ['tokens'], queryFn: () => dataOf(api.GET('/api/v1/tokens')) });
  const [created, setCreated] = useState<Schemas['CreatedToken']>();
  const create = async (typed: Typed): Promise<void> => {
    const body = { name: typed('name'), days: Number(typed('days')) };
    setCreated(await dataOf(api.POST('/api/v1/tokens', { body })));
  };
  const revoke = async (id: string): Promise<void> => {
    await dataOf(api.DELETE('/api/v1/tokens/{id}', { params: { path: { id } } }));
    if (created?.id === id) setCreated(undefined);
  };
  return (
    <>
      <h2>API tokens</h2>
      <p className="muted">
        A token lets a script act as you. Put it in <code>HOLDOUT_TOKEN</code>.
      </p>
      <Form action="Create a token" send={create} inline clears>
        <Input label="Token name" name="name" maxLength={100} autoComplete="off" required />
        <Select
          label="Lasts"
          name="days"
          defaultValue="365"
          options={[
            ['7', 'A week'],
            ['30', '30 days'],
            ['365', 'A year'],
            ['730', 'Two years'],
          ]}
        />
      </Form>
      {created && (
        <div className="note good" role="status">
          <p>Copy the token “{created.name}” now. It is shown only this once.</p>
          <Copyable what="the token" text={created.token} />
        </div>
      )}
      <Loaded query={list}>
        {({ tokens }) =>
          tokens.length === 0 ? (
            <Empty>You have no tokens.</Empty>
          ) : (
            <Table label="Your tokens" titles={['Name', 'Expires', 'Action']}>
              {tokens.map(({ id, name, createdAt, expiresAt }) => (
                <tr key={id}>
                  <th scope="row">
                    {name}
                    <small className="aside">
                      Made <Time at={createdAt} dayOnly />
                    </small>
                  </th>
                  <td>{expiresAt ? <Time at={expiresAt} dayOnly /> : 'Never'}</td>
                  <td>
                    <DialogButton
                      label="Revoke"
                      title={`Revoke “${name}”?`}
                      send={() => revoke(id)}
                    >
                      <p>Whatever uses this token stops working at once. This cannot be undone.</p>
                    </DialogButton>
                  </td>
                </tr>
              ))}
            </Table>
          )
        }
      </Loaded>
    </>
  );
}
