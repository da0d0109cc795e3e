import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import {
  gluePredictions,
  writeSyntheticBenchmark,
} from '../../apps/cli/src/demo/synthetic-glue.js';
import { runPeer } from './python.js';

export interface GlueFiles {
  /** The folder of the benchmark `synthetic-glue`. */
  benchmark: string;
  zip: string;
}

export interface GlueScores {
  median: number;
  /** Each task's score in each seed. */
  tasks: Record<string, number[]>;
}

/** Synthetic labels at the sizes of GLUE's test sets, and five seeds' predictions: 2.1 million rows. */
export async function writeGlue(folder: string): Promise<GlueFiles> {
  const files = { benchmark: join(folder, 'glue'), zip: join(folder, 'entry.zip') };
  await writeSyntheticBenchmark(files.benchmark, { sizes: 'full' });
  const predictions = gluePredictions({ sizes: 'full', name: 'bench', skill: 0.8 });
  await writeZip(files.zip, predictions);
  return files;
}

export async function writeZip(path: string, files: Record<string, string>): Promise<void> {
  const zip = new ZipFile();
  for (const [name, text] of Object.entries(files)) zip.addBuffer(Buffer.from(text), name);
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(path));
}

/** Runs the script of pandas, scikit-learn and SciPy, as a process of its own. */
export const peerGlue = ({ benchmark, zip }: GlueFiles): GlueScores =>
  runPeer('glue.py', join(benchmark, 'labels'), zip) as GlueScores;
