import type { Command } from 'commander';
import { addVerb, lazily, paged } from '../options.js';

export function addAuditLogCommand(program: Command): void {
  paged(addVerb(program, 'audit-log', 'what was done or refused, and by whom, newest first'))
    .argument('[slug]', 'in this benchmark only')
    .option('--search <text>', 'part of an action, a name, an address or a detail')
    .option('--action <name>', 'as the log spells it, such as user-erased')
    .option('--person <id>', 'who did it, or to whom it was done')
    .option('--since <time>', 'such as 2027-03-17T12:00:00Z')
    .option('--before <time>')
    .option('--benchmark <slug>', 'as admin, in place of the argument: also one that was purged')
    .action(lazily(() => import('./action.js')));
}
