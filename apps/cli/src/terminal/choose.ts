import { quote, quoteSome } from '@holdout/formats';
import { CliError, type ReportOptions } from './output.js';

export interface BoardOptions extends ReportOptions {
  phase?: string;
  track?: string;
  allTracks?: boolean;
}

/** The phase or track that the user named, or the only one. */
export function choose<Part extends { name: string }>(
  kind: 'phase' | 'track',
  parts: Part[],
  options: BoardOptions,
): Part {
  const name = options[kind];
  const matches = parts.filter((part) => name === undefined || part.name === name);
  if (matches.length === 1) return matches[0];
  const names = parts.map((part) => part.name);
  const fix = `Give --${kind} one of ${quoteSome(names, names.length)}.`;
  throw name === undefined
    ? new CliError(`${kind}-required`, `This benchmark has several ${kind}s. ${fix}`)
    : new CliError('not-found', `There is no ${kind} ${quote(name)}. ${fix}`);
}
