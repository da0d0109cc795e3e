import { dataOf, type Schemas } from '@holdout/client';
import { NOT_REINVITED } from '@holdout/formats/tables';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useAuthOptions } from '../account/auth.js';
import { api } from '../api.js';
import { FileButton } from '../manage/definition/file-button.js';
import { readBenchmarks } from '../manage/every-page.js';
import { DialogButton } from '../ui/action-button.js';
import { Checkbox, Form, Select, type Option, type Typed } from '../ui/form.js';
import { counted } from '../ui/format.js';
import { Loaded } from '../ui/loaded.js';
import { InvitationLinks, keepLinks } from './invitation-links.js';

type Outcome = Schemas['RosterResult'] | Schemas['ReissuedInvitations'];

async function asBody(
  file: File | undefined,
): Promise<{ headers: Record<string, string>; body: string; bodySerializer: () => ArrayBuffer }> {
  if (!file) throw new Error('Choose the roster’s CSV file first.');
  // Send the bytes, since the server works out the encoding.
  const content = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} has changed or moved. Choose it again.`);
  });
  return { headers: { 'content-type': 'text/csv' }, body: '', bodySerializer: () => content };
}

export function Roster(): ReactNode {
  const [file, setFile] = useState<File>();
  const [outcome, setOutcome] = useState<Outcome>();
  const benchmarks = useQuery({ queryKey: ['every-benchmark'], queryFn: readBenchmarks });
  const show = async (call: () => Promise<Outcome>): Promise<void> => {
    setOutcome(undefined);
    const result = await call();
    const inUse =
      'skipped' in result ? result.skipped.filter(({ reason }) => reason === 'in-use') : [];
    keepLinks(
      result.invitations,
      inUse.map(({ email }) => email),
    );
    setOutcome(result);
  };
  const importRoster = (typed: Typed): Promise<void> =>
    show(async () => {
      const params = { query: { benchmark: typed('benchmark') || undefined } };
      return dataOf(api.POST('/api/v1/rosters', { params, ...(await asBody(file)) }));
    });
  const reissue = (typed: Typed): Promise<void> =>
    show(async () => {
      const params = { query: { handOver: typed('handOver') ? 'true' : 'false' } } as const;
      return dataOf(api.POST('/api/v1/rosters/invitations', { params, ...(await asBody(file)) }));
    });
  const choose = (chosen: File): void => {
    setFile(chosen);
    setOutcome(undefined);
  };
  return (
    <div className="stacked">
      <Form action="Import the roster" send={importRoster}>
        <p className="muted">
          A CSV file with the columns email, name and, for a benchmark, team. Each new address gets
          an approved account and an invitation. If a row is bad, nothing changes.
        </p>
        <div className="row">
          <FileButton onFile={choose}>Choose the CSV file</FileButton>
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
      {outcome && (
        <div className="note good" role="status">
          {'rows' in outcome ? <Imported {...outcome} /> : <Reissued {...outcome} />}
        </div>
      )}
      <p className="muted">
        If links were lost or have expired, choose the roster again and reissue them.
      </p>
      <DialogButton
        label="Reissue the invitations"
        title="Reissue the invitations?"
        action="Reissue"
        send={reissue}
      >
        <p>
          Everyone in {file?.name ?? 'the roster'} who has not used their account yet gets a new
          link, and their old one stops working. Other accounts, and all teams, stay as they are.
        </p>
        <HandOver />
      </DialogButton>
      <InvitationLinks />
    </div>
  );
}

function HandOver(): ReactNode {
  const { data } = useAuthOptions();
  return data?.mail && <Checkbox name="handOver" label="Show me the links, and do not mail them" />;
}

function byMail({ invitations }: Outcome): string {
  const mailed = invitations.filter(({ link }) => !link).length;
  return mailed > 0 ? ` ${counted(mailed, 'invitation goes', 'invitations go')} by mail.` : '';
}

function Imported(result: Schemas['RosterResult']): ReactNode {
  const { rows, usersCreated, teamsCreated, membersPlaced, membersTransferred } = result;
  return (
    <p>
      {counted(rows, 'row')}: {counted(usersCreated, 'new user')},{' '}
      {counted(teamsCreated, 'new team')}, {counted(membersPlaced, 'person', 'people')} put in a
      team
      {membersTransferred > 0 &&
        `, ${counted(membersTransferred, 'person', 'people')} moved to another team`}
      .{byMail(result)}
    </p>
  );
}

function Reissued(result: Schemas['ReissuedInvitations']): ReactNode {
  const { invitations, skipped } = result;
  const others = skipped.filter(({ reason }) => reason !== 'in-use');
  return (
    <>
      <p>
        {counted(invitations.length, 'invitation')} replaced,{' '}
        {counted(skipped.length - others.length, 'account')} already in use.
        {byMail(result)}
      </p>
      {others.length > 0 && (
        <details>
          <summary>{counted(others.length, 'other person', 'other people')} got none</summary>
          <ul>
            {others.map(({ email, reason }) => (
              <li key={email}>
                {email}: {NOT_REINVITED[reason]}
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}
