import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { CliError, type ReportOptions } from './output.js';

let piped: string[] | undefined;

/** Prompts without echo, or reads a line of a pipe. Secrets are never arguments, which others can see. */
export async function askSecret(what: string, { json }: ReportOptions): Promise<string> {
  const { stdin } = process;
  if (!stdin.isTTY) piped ??= (await text(stdin)).replace(/^\ufeff/, '').split(/\r?\n/);
  const answer = piped ? piped.shift() : json ? undefined : await typed(what);
  if (answer) return answer;
  throw new CliError('secret-required', `Give the ${what}: type it, or pipe it to standard input.`);
}

async function typed(what: string): Promise<string> {
  const silence = new Writable({ write: (_chunk, _encoding, done) => done() });
  const terminal = createInterface({ input: process.stdin, output: silence, terminal: true });
  process.stderr.write(`${what[0].toUpperCase()}${what.slice(1)}: `);
  try {
    // Ctrl-C and Ctrl-D give no answer.
    return await terminal.question('').catch(() => '');
  } finally {
    terminal.close();
    process.stderr.write('\n');
  }
}

/** A typed password is asked for twice. */
export async function askNewPassword(options: ReportOptions): Promise<string> {
  const password = await askSecret('new password', options);
  if (piped || password === (await askSecret('same again', options))) return password;
  throw new CliError('passwords-differ', 'The two passwords differ. Nothing was changed.');
}
