/** How each platform starts a scoring program. Both end in a file of scores in `output`. */
import { decodeText, isJsonObject, type TreeFile } from '@holdout/formats';
import { parseDocument } from 'yaml';
import type { ProgramFiles, ProgramRules } from '../../model/index.js';
import { refuse } from '../../readers/refuse.js';
import { CALLER, callerSource } from './evalai-caller.js';
import { stored, type StoredFile } from './stored-files.js';

export interface Program {
  files: StoredFile[];
  /** With Codabench's variables still in it. */
  command: string;
}

interface Convention {
  /** The gold and the predictions are one file each. */
  takesOneFile: boolean;
  /** Matches the names of gold files that the program gets as they are, though they are archives. */
  keepsPacked?: RegExp;
  prepare(files: TreeFile[], written: ProgramFiles): Program;
}

const METADATA = ['metadata.yaml', 'metadata', 'metadata.yml'];

const codabench: Convention = {
  takesOneFile: false,
  prepare(given, { path, command }) {
    const files = unwrapped(given, METADATA);
    return { files: files.map(stored), command: command ?? commandIn(files, path) };
  },
};

const evalai: Convention = {
  takesOneFile: true,
  keepsPacked: /\.(zip|tar|npz|xlsx)$/i,
  prepare(given, { path, phase = '', split }) {
    const entries = ['__init__.py', 'main.py'];
    const files = unwrapped(given, entries);
    const entry = fileNamed(files, entries) ?? (files.length === 1 ? files[0] : undefined);
    if (!entry) {
      const message =
        'An EvalAI program has `evaluate` in __init__.py or main.py. Check `program.path`.';
      return refuse({ file: path }, 'no-command', message);
    }
    const caller = { path: CALLER, bytes: Buffer.from(callerSource(entry.path, phase, split)) };
    return {
      files: [...files, caller].map(stored),
      command: `python3 $program/${CALLER} $hidden $predictions $output`,
    };
  },
};

export const CONVENTION_OF: Record<ProgramRules['convention'], Convention> = { codabench, evalai };

const fileNamed = (files: TreeFile[], names: string[]): TreeFile | undefined =>
  names.flatMap((name) => files.filter(({ path }) => path === name)).at(0);

/** Removes the one folder around a program that was zipped from outside it. */
function unwrapped(files: TreeFile[], entries: string[]): TreeFile[] {
  const folder = `${files[0].path.split('/')[0]}/`;
  if (!files.every(({ path }) => path.startsWith(folder))) return files;
  const inner = files.map((file) => ({ ...file, path: file.path.slice(folder.length) }));
  return fileNamed(inner, entries) ? inner : files;
}

function commandIn(files: TreeFile[], file: string): string {
  const metadata = fileNamed(files, METADATA);
  const text = metadata ? decodeText(metadata.bytes, `${file}/${metadata.path}`) : '';
  const document = parseDocument(text);
  const keys: unknown = document.errors.length === 0 ? document.toJS() : undefined;
  if (isJsonObject(keys) && typeof keys.command === 'string') return keys.command.trim();
  const message =
    `${metadata ? `Its ${metadata.path} is not YAML with a \`command\`` : 'This program has no metadata.yaml'}. ` +
    'Give `program.command`, such as `python3 score.py $input $output`.';
  return refuse({ file }, 'no-command', message);
}

const FOLDERS: Record<string, string> = {
  program: 'program',
  input: 'input',
  output: 'output',
  hidden: 'input/ref',
  predictions: 'input/res',
  tmp: 'tmp',
};

/** Replaces the variables as text, as Codabench does, and a literal `/app` where the root is another. */
export const commandAt = ({ command }: Program, root: string): string =>
  command.replace(
    /\$(program|input|output|hidden|predictions|tmp)(?!\w)|(?<![\w/.])\/app(?=\/)/g,
    (_, name?: string) => (name ? `${root}/${FOLDERS[name]}` : root),
  );
