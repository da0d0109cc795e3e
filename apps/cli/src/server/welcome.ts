import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join, relative } from 'node:path';
import { adminTokenFile, type Config } from '@holdout/backend';
import { progress } from '../output.js';

/** Prints where the server is and how to use it, after filling in the demo if asked. */
export async function welcome(url: string, config: Config, demo: boolean): Promise<void> {
  console.log(`Holdout is listening at ${url}`);
  const tokenFile = adminTokenFile(config);
  const generated = existsSync(tokenFile) ? readFileSync(tokenFile, 'utf8').trim() : undefined;
  const next = demo ? await demoCommands(url, generated ?? config.adminToken, config) : [];
  const token = generated ? `$(cat ${shellPath(tokenFile)})` : '$HOLDOUT_ADMIN_TOKEN';
  const commands = [`export HOLDOUT_URL=${url}`, `export HOLDOUT_TOKEN=${token}`, ...next];
  console.log(
    `\nIn another terminal, sign in as admin${next.length ? ' and submit a sample' : ''}:`,
  );
  console.log(commands.map((command) => `  ${command}`).join('\n'));
  console.log(`\nThe API is described at ${url}/api/docs. Ctrl-C stops the server.`);
}

async function demoCommands(
  url: string,
  token: string | undefined,
  { dataFolder }: Config,
): Promise<string[]> {
  try {
    const { fillDemo } = await import('../demo/fill-demo.js');
    const { slug, sample } = await fillDemo(url, token, join(dataFolder, 'demo'));
    return [
      `${holdoutCommand()} submit ${slug} ${shellPath(sample)} --name "My first entry"`,
      `${holdoutCommand()} board ${slug}`,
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
