import { dataOf, type Schemas } from '@holdout/client';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { api } from '../api.js';
import { FileButton } from '../manage/definition/file-button.js';
import { readBenchmarks } from '../manage/every-page.js';
import { Copyable } from '../ui/copyable.js';
import { Form, Input, Select, type Option, type Typed } from '../ui/form.js';
import { counted } from '../ui/format.js';
import { Loaded } from '../ui/loaded.js';
import { Title } from '../ui/title.js';

export function Component(): ReactNode {
  const create = (typed: Typed): Promise<Schemas['CreatedUser']> =>
    dataOf(api.POST('/api/v1/users', { body: { email: typed('email'), name: typed('name') } }));
  return (
    <div className="columns">
      <Title parts={['Add users', 'Admin']} />
      <section>
        <h2>One user</h2>
        <Form clears action="Create the user" send={create} done={(user) => <Created {...user} />}>
          <Input label="Name" name="name" required autoComplete="off" />
          <Input label="Address" name="email" type="email" required autoComplete="off" />
        </Form>
      </section>
      <section>
        <h2>A roster</h2>
        <Roster />
      </section>
    </div>
  );
}

function Created({ name, token }: Schemas['CreatedUser']): ReactNode {
  return (
    <>
      <p>
        {name} is approved. Their token is shown only this once. For the web site, make them a
        password link under Users.
      </p>
      <Copyable text={token} what="the token" />
    </>
  );
}

function Roster(): ReactNode {
  const [file, setFile] = useState<File>();
  const benchmarks = useQuery({ queryKey: ['every-benchmark'], queryFn: readBenchmarks });
  const send = async (typed: Typed): Promise<Schemas['RosterResult']> => {
    if (!file) throw new Error('Choose the roster’s CSV file first.');
    // Send the bytes, since the server works out the encoding.
    const content = await file.arrayBuffer().catch(() => {
      throw new Error(`${file.name} has changed or moved. Choose it again.`);
    });
    return dataOf(
      api.POST('/api/v1/rosters', {
        params: { query: { benchmark: typed('benchmark') || undefined } },
        headers: { 'content-type': 'text/csv' },
        body: '',
        bodySerializer: () => content,
      }),
    );
  };
  return (
    <Form action="Import the roster" send={send} done={(result) => <Imported {...result} />}>
      <p className="muted">
        A CSV file with the columns email, name and, for a benchmark, team. Each new address gets an
        approved account and an invitation. If a row is bad, nothing changes.
      </p>
      <div className="row">
        <FileButton onFile={setFile}>Choose the CSV file</FileButton>
        <span>{file?.name}</span>
      </div>
      <Loaded query={benchmarks}>
        {(all) => (
          <Select
            label="Benchmark"
            name="benchmark"
            options={[
              ['', 'None: accounts only'],
              ...all.map(({ slug, title }): Option => [slug, `${title} (${slug})`]),
            ]}
          />
        )}
      </Loaded>
    </Form>
  );
}

function Imported(result: Schemas['RosterResult']): ReactNode {
  const { rows, usersCreated, teamsCreated, membersMoved, invitations } = result;
  const links = invitations.flatMap(({ email, link }) => (link ? [`${email} ${link}`] : []));
  const mailed = invitations.length - links.length;
  return (
    <>
      <p>
        {counted(rows, 'row')}: {counted(usersCreated, 'new user')},{' '}
        {counted(teamsCreated, 'new team')}, {counted(membersMoved, 'member')} moved.
        {mailed > 0 && ` ${counted(mailed, 'invitation goes', 'invitations go')} by mail.`}
      </p>
      {links.length > 0 && (
        <>
          <p>Hand each person their own link. These are shown only this once.</p>
          <Copyable text={links.join('\n')} what="the invitations" />
        </>
      )}
    </>
  );
}
