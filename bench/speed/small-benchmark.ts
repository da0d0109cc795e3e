// One task of 200 rows, for what the server does beside scoring.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Server } from '../server.js';
import { submit } from './submit.js';

const ROWS = 200;

const DEFINITION = {
  slug: 'small',
  title: 'Small and synthetic',
  feedback: 'full',
  tasks: [
    {
      name: 'task',
      type: 'classification',
      labels: [0, 1],
      metrics: ['accuracy'],
      gold: 'gold.tsv',
    },
  ],
};

/** Each number gives other rows. */
function column(name: string, number: number): string {
  const row = (_: unknown, at: number): string => `${at}\t${(number >> (at % 16)) & 1}\n`;
  return `index\t${name}\n${Array.from({ length: ROWS }, row).join('')}`;
}

export function pushSmall(server: Server, folder: string): void {
  const [definition, gold] = [join(folder, 'benchmark.yaml'), join(folder, 'gold.tsv')];
  writeFileSync(definition, JSON.stringify(DEFINITION));
  writeFileSync(gold, column('label', 0xaaaa));
  server.holdout('benchmark', 'push', folder);
}

/** Returns when the entry of this number is scored. */
export const submitSmall = (server: Server, number: number, isPrivate = false): Promise<string> =>
  submit(server, 'small', 'task.tsv', [column('prediction', number)], { isPrivate });
