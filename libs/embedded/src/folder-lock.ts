import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, realpath, rm, symlink } from 'node:fs/promises';
import { connect, createServer, type Server } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export class FolderInUseError extends Error {
  constructor(folder: string) {
    super(
      `Another Holdout server is using the data folder ${folder}. ` +
        'Stop it, or set HOLDOUT_DATA to another folder.',
    );
  }
}

export type Unlock = () => Promise<void>;

/**
 * Holds the folder by listening on a socket in it. Unlike a process id in a file, a socket goes
 * silent when its owner is killed, and means the same in every container that mounts the folder.
 */
export async function lockFolder(folder: string): Promise<Unlock> {
  if (process.platform === 'win32') return lockByNamedPipe(folder);

  const locks = join(folder, 'locks');
  await mkdir(locks, { recursive: true });
  // A socket's path may hold only about 100 bytes, so the folder is reached through a short link.
  const temporary = await mkdtemp(join(tmpdir(), 'holdout-'));
  const link = join(temporary, 'l');
  try {
    await symlink(await realpath(locks), link);
    const own = randomBytes(6).toString('hex');
    const server = await listen(join(link, own));
    const unlock = async (): Promise<void> => {
      server.close();
      await rm(join(locks, own), { force: true });
    };
    // Listen before checking for others, so that of two processes at least one sees the other.
    for (const other of (await readdir(locks)).filter((name) => name !== own)) {
      if (await answers(join(link, other))) {
        await unlock();
        throw new FolderInUseError(folder);
      }
      await rm(join(locks, other), { force: true });
    }
    return unlock;
  } finally {
    await rm(temporary, { recursive: true });
  }
}

async function lockByNamedPipe(folder: string): Promise<Unlock> {
  const name = createHash('sha256')
    .update(await realpath(folder))
    .digest('hex');
  const server = await listen(`\\\\.\\pipe\\holdout-${name}`).catch(() => {
    throw new FolderInUseError(folder);
  });
  return () => Promise.resolve(void server.close());
}

async function listen(path: string): Promise<Server> {
  const server = createServer((socket) => socket.destroy()).listen(path);
  await once(server, 'listening');
  return server.unref();
}

async function answers(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    return !['ECONNREFUSED', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '');
  } finally {
    socket.destroy();
  }
}
