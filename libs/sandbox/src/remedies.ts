import { SandboxError } from './run.js';

const DOCS = 'See docs/operators/programs.md.';
const OWN_MACHINE =
  'On your own machine, `holdout score --no-sandbox` runs a program that you trust.';

export const notLinux = (): SandboxError =>
  new SandboxError(
    'no-sandbox',
    `The sandbox needs Linux, so it cannot run on macOS or Windows. Run a worker on Linux. ${OWN_MACHINE} ${DOCS}`,
  );

export const notInstalled = (): SandboxError =>
  new SandboxError(
    'no-sandbox',
    `The sandbox needs bubblewrap, and there is no bwrap on the PATH. On Debian or Ubuntu: apt-get install bubblewrap python3. ${OWN_MACHINE} ${DOCS}`,
  );

export const unreadable = (environment: string): SandboxError =>
  new SandboxError(
    'unknown-environment',
    `The sandbox's user cannot run the environment in ${environment}. Let every user read it (chmod -R a+rX), and the Python that it links to. ${DOCS}`,
  );

/** `said` is what bubblewrap or the first process printed, before the program was started. */
export function couldNotStart(said: string): SandboxError {
  const remedy = /Unknown option/.test(said)
    ? 'Install bubblewrap 0.8 or later, as in Debian 12 and Ubuntu 24.04.'
    : /not found|No such file/.test(said) && !said.includes('/proc/')
      ? 'It needs the Debian packages bash, tar, mount and util-linux.'
      : 'It needs user namespaces. On Debian, set the sysctls kernel.unprivileged_userns_clone=1 and user.max_user_namespaces above 0. ' +
        'On Ubuntu 24.04, load the AppArmor profile docker/bwrap.apparmor. In Docker, add docker/compose.programs.yaml.';
  return new SandboxError(
    'no-sandbox',
    `The sandbox could not start (${said.trim() || 'no message'}). ${remedy} ${OWN_MACHINE} ${DOCS}`,
  );
}
