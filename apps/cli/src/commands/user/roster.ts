import { open, rm } from 'node:fs/promises';
import { ApiProblem, dataOf, type Schemas } from '@holdout/client';
import { counted, fileSource, InputError, invitationsCsv, NOT_REINVITED } from '@holdout/formats';
import { connect } from '../../remote/connect.js';
import { CliError, report, type ReportOptions } from '../../terminal/output.js';
import { listing } from '../../terminal/table.js';
import { renderLinks } from './render.js';

type Options = ReportOptions & { links?: string };

interface Invited {
  invitations: Schemas['Invitation'][];
}

interface CsvBody {
  headers: Record<string, string>;
  body: string;
  bodySerializer: () => Uint8Array;
}

export async function importRoster(
  file: string,
  options: Options & { benchmark?: string },
): Promise<void> {
  const params = { query: { benchmark: options.benchmark } };
  const result = await sendRoster(file, options, (body) =>
    dataOf(connect().POST('/api/v1/rosters', { params, ...body })),
  );
  report(options, result, ({ rows, usersCreated, teamsCreated, ...members }) => {
    const counts = [
      counted(usersCreated, 'new user'),
      counted(teamsCreated, 'new team'),
      `${counted(members.membersPlaced)} put in a team`,
      ...(members.membersTransferred > 0
        ? [`${counted(members.membersTransferred)} moved to another team`]
        : []),
    ];
    return `${counted(rows, 'row')}: ${counts.join(', ')}.\n${renderInvited(result, options)}`.trimEnd();
  });
}

export async function reinvite(
  file: string,
  options: Options & { handOver?: boolean },
): Promise<void> {
  const params = { query: { handOver: options.handOver ? ('true' as const) : undefined } };
  const result = await sendRoster(file, options, (body) =>
    dataOf(connect().POST('/api/v1/rosters/invitations', { params, ...body })),
  );
  report(options, result, ({ invitations, skipped }) => {
    const others = skipped.filter(({ reason }) => reason !== 'in-use');
    const reasons = others.map(({ email, reason }) => [email, NOT_REINVITED[reason]]);
    return [
      `${counted(invitations.length, 'invitation')} replaced, ${counted(skipped.length - others.length, 'account')} already in use.`,
      reasons.length > 0 && listing(['Not invited', 'Why'], reasons),
      renderInvited(result, options),
    ]
      .filter(Boolean)
      .join('\n');
  });
}

const hasLinks = ({ invitations }: Invited): boolean => invitations.some(({ link }) => link);

const renderInvited = (result: Invited, { links }: Options): string =>
  links && hasLinks(result)
    ? `The links are in ${links}. Hand each to its owner alone, and then delete the file.`
    : renderLinks(result.invitations);

/** The file for the links is made first, since the server gives them only once. */
async function sendRoster<Result extends Invited>(
  file: string,
  { links }: Options,
  send: (body: CsvBody) => Promise<Result>,
): Promise<Result> {
  const bytes = await fileSource(file).read();
  const body = { headers: { 'content-type': 'text/csv' }, body: '', bodySerializer: () => bytes };
  const call = (): Promise<Result> =>
    send(body).catch((error: unknown) => {
      const problems = error instanceof ApiProblem && error.document.problems;
      throw problems ? new InputError(problems.map((problem) => ({ ...problem, file }))) : error;
    });
  if (links === undefined) return call();

  const sheet = await open(links, 'wx', 0o600).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EEXIST') throw error;
    throw new CliError('file-exists', `${links} exists, and may hold links. Name a new file.`);
  });
  let result: Result | undefined;
  try {
    result = await call();
    await sheet.writeFile(invitationsCsv(result.invitations));
    return result;
  } finally {
    await sheet.close();
    if (!result || !hasLinks(result)) await rm(links);
  }
}
