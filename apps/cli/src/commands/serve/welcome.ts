import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join, relative } from 'node:path';
import { adminTokenFile, type Backend, User } from '@holdout/backend';
import { progress } from '../../terminal/output.js';

const FIRST_ADMIN = 'admin@localhost';

/** Prints where the site is, fills in the demo if asked, and then says how to get in. */
export async function welcome(url: string, backend: Backend, demo: boolean): Promise<void> {
  const { config } = backend;
  if (config.publicUrl) console.log(`Open the web site at ${config.publicUrl}`);
  console.log(`Holdout's web site is listening at ${url}`);
  const tokenFile = adminTokenFile(config);
  const generated = existsSync(tokenFile) ? readFileSync(tokenFile, 'utf8').trim() : undefined;
  const admin = await firstAdminWithoutPassword(backend);
  const next = demo ? await demoCommands(url, generated ?? config.adminToken, backend) : [];
  const token = generated ? `$(cat ${shellPath(tokenFile)})` : '$HOLDOUT_ADMIN_TOKEN';
  const sections = [
    section(`In another terminal, sign in as admin${next.length ? ' and submit a sample' : ''}:`, [
      `export HOLDOUT_URL=${url}`,
      `export HOLDOUT_TOKEN=${token}`,
      ...next,
    ]),
    admin &&
      section('To sign in on the site as admin, set a password at the link from:', [
        `${holdoutCommand()} user link ${admin}`,
      ]),
    // Print the address again, since the log of the demo's jobs has scrolled it away.
    demo && `Open the web site at ${config.publicUrl ?? url}`,
    `The API is described at ${url}/api/docs. Ctrl-C stops the server.`,
  ];
  console.log(`\n${sections.filter(Boolean).join('\n\n')}`);
}

const section = (heading: string, commands: string[]): string =>
  [heading, ...commands].join('\n  ');

/** Finds the user's id, since a server's output must not contain email addresses. */
async function firstAdminWithoutPassword({ db }: Backend): Promise<string | undefined> {
  const where = { email: FIRST_ADMIN, isAdmin: true, status: 'active' as const };
  const admin = await db.manager.findOneBy(User, where);
  return admin?.passwordHash === null ? admin.id : undefined;
}

async function demoCommands(
  url: string,
  token: string | undefined,
  backend: Backend,
): Promise<string[]> {
  console.log('\nYou can open it while the demo fills in its synthetic benchmarks:');
  try {
    const { fillDemo } = await import('../../demo/fill-demo.js');
    const sample = await fillDemo(url, token, backend);
    if (!sample) return [];
    return [
      `${holdoutCommand()} submit ${sample.slug} ${shellPath(sample.folder)} --name "My first entry"`,
      `${holdoutCommand()} board ${sample.slug}`,
    ];
  } catch (error) {
    progress(`The demo could not be added: ${(error as Error).message}`);
    return [];
  }
}

/** How this program was called, and so how it can be called again. */
function holdoutCommand(): string {
  if (process.env.npm_command === 'exec') return 'npx holdout';
  const script = process.argv[1];
  const isOnPath = process.env.PATH?.split(delimiter).some(
    (dir) => join(dir, 'holdout') === script,
  );
  return isOnPath ? 'holdout' : `node ${shellPath(script)}`;
}

function shellPath(path: string): string {
  const near = relative('.', path);
  const shown = near.startsWith('..') || near.startsWith('-') ? path : near;
  return /^[\w./-]+$/.test(shown) ? shown : `'${shown.replaceAll("'", "'\\''")}'`;
}
