import { setTimeout as sleep } from 'node:timers/promises';
import { column } from '../support/files.js';
import { petsDefinition } from '../support/pets.js';
import type { Site } from '../support/site.js';

export const SLUG = 'faults';
const ROWS = 200;
const LABELS = Array.from({ length: ROWS }, (_, row) => (row % 2 ? 'dog' : 'cat'));
/** Whose turn it is to send. The first team sends more than its quota. */
const SENDERS = [0, 1, 0, 2, 3, 0, 4, 5];

export interface Sent {
  team: number;
  /** The right score, or else the code of the problem that it must be rejected with. */
  expected: number | string;
  /** The submission id in each 202 reply. */
  ids: string[];
}

/** `right` predictions are right, from row `n` on, so that few files are alike. */
const predictions = (n: number, right: number) =>
  column(
    'prediction',
    LABELS.map((label, row) => ((row + n) % ROWS < right ? label : LABELS[1 - (row % 2)])),
  );

/** Teams that submit steadily, and retry with the same idempotency key after a server error. */
export class Stream {
  readonly sent: Sent[] = [];
  /** How often each status was the answer; 0 stands for none. */
  readonly answers: Record<number, number> = {};
  private readonly sending: Promise<unknown>[] = [];
  private isAbandoned = false;

  private constructor(
    private readonly apis: Site[],
    readonly tokens: string[],
    readonly quota: number,
  ) {}

  static async create(apis: Site[], quota: number) {
    const definition = petsDefinition(SLUG, { quota: { total: quota } });
    const pushed = await apis[0].push(definition, { 'pets.tsv': column('label', LABELS) });
    expect(pushed.status).toBe('imported');
    const teams = [...new Set(SENDERS)].map((team) => apis[1].user(`Team ${team}`));
    return new Stream(apis, await Promise.all(teams), quota);
  }

  get acknowledged() {
    return this.sent.filter(({ ids }) => ids.length > 0);
  }

  async flow(nextPause: () => Promise<number>, isEnough: () => boolean) {
    let pauseMs = 0;
    for (let n = 0; !isEnough() && !this.isAbandoned; n++) {
      const team = SENDERS[n % SENDERS.length];
      const right = (n * 37) % (ROWS + 1);
      const file = predictions(n, right);
      const sending =
        n % 11 === 10
          ? this.send(team, { 'pets.tsv': file.replace(/cat|dog/, 'fish') }, 'unknown-label')
          : this.send(team, { 'pets.tsv': file }, (100 * right) / ROWS);
      this.sending.push(sending);
      if (n % 4 === 0) pauseMs = await nextPause();
      await sleep(pauseMs);
    }
    await Promise.all(this.sending);
  }

  abandon() {
    this.isAbandoned = true;
  }

  async send(team: number, files: Record<string, string | Buffer>, expected: Sent['expected']) {
    const sent: Sent = { team, expected, ids: [] };
    const n = this.sent.push(sent);
    const headers = { 'idempotency-key': `key-${n}` };
    const insist = async (first: number) => {
      for (let at = first; !this.isAbandoned; at++) {
        const { status, body } = await this.apis[at % 2]
          .upload(this.tokens[team], SLUG, files, { headers })
          .catch(() => ({ status: 0, body: undefined }));
        this.answers[status] = (this.answers[status] ?? 0) + 1;
        if (status === 202) sent.ids.push(body.id);
        if (status > 0 && status < 500) return;
        await sleep(1000);
      }
    };
    // Some go to both APIs at once, as from a client that lost patience.
    await Promise.all((n % 7 === 0 ? [0, 1] : [n]).map(insist));
    return sent;
  }
}
