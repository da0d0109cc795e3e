// Stands where a worker does: a process of its own, which a test can kill, or run as another user.
import * as sandbox from '@holdout/sandbox';

const { runner, settings, command, uid, ...run } = JSON.parse(process.argv[2]);
if (uid) {
  process.setgroups!([]);
  process.setgid!(uid);
  process.setuid!(uid);
}

const files = Object.entries<string>(run.files).map(([path, text]) => ({
  path,
  bytes: Buffer.from(text),
  executable: text.startsWith('#!'),
}));
const answer =
  runner === 'probe'
    ? sandbox.probeSandbox(settings)
    : sandbox[runner as 'sandboxed'](settings)({ ...run, files, command: () => command }).then(
        ({ outputs, ...rest }) => ({
          ...rest,
          outputs: Object.fromEntries([...outputs].map(([name, bytes]) => [name, String(bytes)])),
        }),
      );
void answer
  .catch(({ name, code, message }) => ({ error: { name, code, message } }))
  .then((result) => console.log(JSON.stringify(result)));
