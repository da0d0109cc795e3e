// Each program here is bounded in itself, so that a guard that fails cannot harm the machine.
import { once } from 'node:events';
import { closeSync, openSync, readdirSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { describeWithSandbox } from '@holdout/testing';
import { MB, newFolder, run, sleeper, start, until, USERS } from './support.js';

describeWithSandbox.each(USERS)('a sandbox started by $user', ({ uid }) => {
  const shell = (command: string, options = {}) => run(command, { uid, ...options });
  const python = (source: string, options = {}) =>
    shell('python main.py', { files: { 'program/main.py': source }, ...options });
  const stoppedAt = (limit: string, value: string) => ({
    exitCode: null,
    exceeded: { limit, value },
  });

  function secretFile() {
    const path = join(newFolder(), 'labels.txt');
    writeFileSync(path, 'hidden label');
    return path;
  }

  it('lets a program write where Codabench does, and use what ordinary programs use', async () => {
    const outcome = await python(`
import getpass, multiprocessing, os, shutil, socket, tempfile
for folder in ['.', '/app', '/app/input/ref', '/app/input/res', '/app/tmp', os.environ['HOME'], tempfile.gettempdir()]:
    open(folder + '/note', 'w').write('é')
with multiprocessing.Pool(2) as pool:
    print(pool.map(abs, [-1, -2]), os.getcwd(), getpass.getuser(), socket.gethostbyname('localhost'))
os.system('echo é | wc -m | awk "{ print \\\\$1 }" >/dev/stderr')
shutil.rmtree('/app/output')
os.mkdir('/app/output')
open('/app/output/scores.txt', 'w').write('f1: 1')`);
    expect(outcome).toEqual({
      exitCode: 0,
      stdout: '[1, 2] /app/program nobody 127.0.0.1\n',
      stderr: '2\n',
      outputs: { 'scores.txt': 'f1: 1' },
      irregular: [],
      milliseconds: expect.any(Number),
    });
  });

  it('has no privileges, and cannot gain any or touch the first process', async () => {
    const { stdout } = await shell(`
      id -u; grep -E 'CapEff|NoNewPrivs' /proc/self/status
      unshare --user true || echo no namespace
      ls /proc/1/fd/ || echo no tracing`);
    expect(stdout).toBe(
      '65534\nCapEff:\t0000000000000000\nNoNewPrivs:\t1\nno namespace\nno tracing\n',
    );
  });

  it('neither reads nor writes outside', async () => {
    const secret = secretFile();
    const { stdout } = await shell(`
      cat ${secret}
      for folder in ${join(secret, '..')} / /usr/lib /etc /dev /holdout; do
        touch $folder/holdout-test && echo wrote $folder && rm $folder/holdout-test
      done
      ls -d /home /root /var /run /sys /usr/src /etc/shadow; echo end`);
    expect(stdout).toBe('end\n');
  });

  it('inherits no variable and no open file', async () => {
    const fd = openSync(secretFile(), 'r');
    const stdio = ['ignore', 'pipe', 'inherit', ...Array(60).fill('ignore'), fd];
    const { stdout } = await shell('env; cat /proc/*/environ /proc/self/fd/63', {
      spawning: { env: { ...process.env, TEST_SECRET: 'hidden label' }, stdio },
    });
    closeSync(fd);
    expect(stdout).toContain('LANG=C.UTF-8');
    expect(stdout).not.toContain('hidden label');
  });

  it('cannot reach a server of this machine', async () => {
    let connections = 0;
    const server = createServer((socket) => socket.end(String(++connections)));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const { port } = server.address() as AddressInfo;
    const source = `import socket; socket.create_connection(('127.0.0.1', ${port})).recv(1)`;
    const inside = await python(source);
    const outside = await python(source, { runner: 'unsandboxed', uid: undefined });
    server.close();
    expect(inside.stderr).toContain('ConnectionRefusedError');
    expect([outside.exitCode, connections]).toEqual([0, 1]);
  });

  it('ends a loop, and gives no result of it', async () => {
    const outcome = await shell(
      `echo 'f1: 1' >/app/output/scores.txt; trap '' TERM; timeout 30 sh -c 'while :; do :; done'`,
      { limits: { seconds: 1 } },
    );
    expect(outcome).toMatchObject(stoppedAt('time', '1 second'));
    expect(outcome.outputs).toEqual({});
  });

  it('ends a run whose time is up while it starts', async () => {
    const outcome = await shell('sleep 1; echo ran', { limits: { seconds: 0.001 } });
    expect(outcome).toMatchObject({ ...stoppedAt('time', '0.001 seconds'), stdout: '' });
  });

  it('stops forks, and leaves none', async () => {
    const { command, count } = sleeper();
    const outcome = await shell(`for n in $(seq 200); do ${command} & echo; done`);
    expect(outcome).toMatchObject(stoppedAt('processes', '20 processes'));
    expect(outcome.stdout.length).toBeLessThan(30);
    expect(count()).toBe(0);
  });

  it('counts threads as processes', async () => {
    const outcome = await python(`
import threading, time
for _ in range(100): threading.Thread(target=time.sleep, args=[20]).start()`);
    expect(outcome).toMatchObject(stoppedAt('processes', '20 processes'));
  });

  it('limits the memory of all processes together, and counts shared pages once', async () => {
    const forks = 'os.fork(); os.fork()';
    const takes = `data = b'x' * ${45 * MB}`;
    const apart = await python(`import os, time; ${forks}; ${takes}; time.sleep(20)`);
    expect(apart).toMatchObject(stoppedAt('memory', '100 MiB'));
    const shared = await python(`import os, time; ${takes}; ${forks}; time.sleep(0.4)`);
    expect(shared.exitCode).toBe(0);
  });

  it.each([
    ['one large file', 'head -c 16M /dev/zero >/app/output/big'],
    ['its input', 'head -c 16M /dev/zero >/app/input/res/big'],
    ['many files', 'for n in $(seq 16); do head -c 1M /dev/zero >/tmp/$n; done'],
    ['empty files', 'seq 16000 | xargs touch'],
    ['each place a little', 'for to in /app /tmp /dev/shm; do head -c 2M /dev/zero >$to/a; done'],
    ['a deleted file', 'exec >/tmp/a; rm /tmp/a; head -c 16M /dev/zero; sleep 20'],
  ])('stops a program that fills the disk with %s', async (_, command) => {
    expect(await shell(command)).toMatchObject(stoppedAt('disk', '4 MiB'));
  });

  it('does not count the given files against the disk', async () => {
    const files = Object.fromEntries([...Array(500).keys()].map((n) => [`input/res/${n}`, 'x']));
    const outcome = await shell('head -c 500K /dev/zero >a', { files, limits: { diskBytes: MB } });
    expect(outcome.exitCode).toBe(0);
  });

  it('ends what a program leaves in the background', async () => {
    const { command, count } = sleeper();
    const outcome = await shell(`setsid ${command} & sleep 0.2; echo done`);
    expect(outcome).toMatchObject({ exitCode: 0, stdout: 'done\n', stderr: '' });
    expect(count()).toBe(0);
  });

  it('ends with a worker that is killed, and leaves no file', async () => {
    const { command, count } = sleeper();
    const folder = newFolder();
    const files = { 'input/ref/gold.txt': 'hidden label' };
    const { child } = start(`setsid ${command} & ${command}`, { uid, folder, files });
    await until(() => count() === 2);
    child.kill('SIGKILL');
    await until(() => count() === 0);
    expect(readdirSync(folder)).toEqual([]);
  });
});
