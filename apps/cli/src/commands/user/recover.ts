import { audit, issueCredential, User } from '@holdout/backend';
import { quote } from '@holdout/formats';
import { CliError, progress, report, type ReportOptions } from '../../terminal/output.js';
import { withBackend } from '../serve/with-backend.js';

/** Needs no login, since whoever has the server's environment already has full access. */
export async function run(email: string, options: ReportOptions): Promise<void> {
  const token = await withBackend({ alone: true, existing: true }, ({ db }) =>
    db.transaction(async (manager) => {
      const user = await manager.findOneBy(User, { email: email.trim().toLowerCase() });
      if (!user || user.status === 'erased') {
        const admins = await manager.findBy(User, { isAdmin: true });
        const known = admins.map((admin) => admin.email).join(', ');
        throw new CliError(
          'not-found',
          `There is no user ${quote(email)}. The admins are: ${known}.`,
        );
      }
      await manager.update(User, user.id, { isAdmin: true, status: 'active' });
      await audit(manager, null, 'admin-recovered', { userId: user.id });
      const recovery = { userId: user.id, kind: 'token' as const, name: 'Recovery', days: 7 };
      return (await issueCredential(manager, recovery)).secret;
    }),
  );
  progress(
    'This token lasts a week. Set a password with `holdout user link`, or make another token.',
  );
  report(options, { token }, () => token);
}
