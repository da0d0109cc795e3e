import { DEFAULT_ENVIRONMENT, type Backend } from '@holdout/backend';
import { probeSandbox } from '@holdout/sandbox';

const TURNED_OFF =
  'A worker has HOLDOUT_SANDBOX=off. The admin can remove that setting, or start another worker without it.';
const PROBE_AGAIN_MS = 60_000;

/** Which programs this worker can run, as its last probe found. */
export class SandboxState {
  /** Empty if it can run none. */
  environments: string[] = [];
  problem: string | null = TURNED_OFF;
  private probedAt = 0;

  constructor(private readonly backend: Pick<Backend, 'config' | 'log'>) {}

  async probe(): Promise<void> {
    const { config, log } = this.backend;
    if (!config.sandbox) return;
    this.probedAt = performance.now();
    const { usable, environments, problem = null } = await probeSandbox(config.sandbox);
    if (problem && problem !== this.problem) {
      // A site without programs needs no sandbox, so a worker that never had one is no cause for alarm.
      const level = usable || this.environments.length > 0 ? 'warn' : 'info';
      log[level]({ problem }, 'this worker cannot run all programs');
    }
    this.environments = usable ? [DEFAULT_ENVIRONMENT, ...environments] : [];
    this.problem = problem;
  }

  /** Lets the admin mend a problem without a restart. */
  async probeAgainIfDue(): Promise<void> {
    if (this.problem && performance.now() > this.probedAt + PROBE_AGAIN_MS) await this.probe();
  }
}
