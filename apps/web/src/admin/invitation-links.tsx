import type { Schemas } from '@holdout/client';
import { invitationsCsv } from '@holdout/formats/tables';
import { skipToken, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { queryClient } from '../api.js';
import { Copyable } from '../ui/copyable.js';
import { counted } from '../ui/format.js';

type Invitation = Schemas['Invitation'];

/** The links are kept in the cache of queries, which outlives this page and ends at signing out. */
const KEY = ['invitation-links'];
queryClient.setQueryDefaults(KEY, { gcTime: Infinity });

/** Adds to the links on show. A person's new invitation takes the place of their old one. */
export function keepLinks(added: Invitation[], spent: string[]): void {
  queryClient.setQueryData<Invitation[]>(KEY, (kept = []) => {
    const latest = new Map([...kept, ...added].map((one) => [one.email, one]));
    return [...latest.values()].filter(({ email, link }) => link && !spent.includes(email));
  });
}

function download(invitations: Invitation[]): void {
  const href = URL.createObjectURL(new Blob([invitationsCsv(invitations)], { type: 'text/csv' }));
  Object.assign(document.createElement('a'), { href, download: 'invitations.csv' }).click();
  URL.revokeObjectURL(href);
}

export function InvitationLinks(): ReactNode {
  const { data: links = [] } = useQuery<Invitation[]>({ queryKey: KEY, queryFn: skipToken });
  if (links.length === 0) return null;
  return (
    <section className="invitation-links">
      <h3>{counted(links.length, 'link')} to hand over</h3>
      <p>
        Each sets its person’s password, so give it to them alone. They stay here until you reload
        or sign out.
      </p>
      <button type="button" onClick={() => download(links)}>
        Download as a spreadsheet
      </button>
      <Copyable
        text={links.map(({ email, link }) => `${email} ${link}`).join('\n')}
        what="the invitations"
      />
    </section>
  );
}
