import type { Command } from 'commander';
import { addVerb, lazily, paged } from '../options.js';

export function addAuditLogCommand(program: Command): void {
  paged(addVerb(program, 'audit-log', 'what was done or refused, and by whom, newest first'))
    .argument('[slug]', 'in this benchmark only')
    .action(lazily(() => import('./action.js')));
}
