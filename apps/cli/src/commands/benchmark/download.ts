import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { ToolName as Tool } from '@holdout/benchmark';
import { dataOf } from '@holdout/client';
import { DEFAULT_LIMITS, printable, readTree } from '@holdout/formats';
import { connect } from '../../remote/connect.js';
import { saveFile } from '../../remote/save-file.js';
import { report, type ReportOptions } from '../../terminal/output.js';

const ONE = '/api/v1/benchmarks/{slug}';

export async function download(
  slug: string,
  directory: string,
  options: ReportOptions & { phase?: string; for?: Tool },
): Promise<void> {
  const api = connect();
  const { downloads, canary } = await dataOf(api.GET(ONE, { params: { path: { slug } } }));
  const params = { path: { slug }, query: { phase: options.phase } };
  // First, so that nothing is saved if there is no such task.
  const task = options.for && (await saveToolTask(slug, options.for, options.phase, directory));
  const files = [
    await saveFile(
      api.GET(`${ONE}/sample`, { params, parseAs: 'stream' }),
      directory,
      'sample-submission.zip',
    ),
  ];
  for (const { name } of downloads) {
    const call = api.GET(`${ONE}/downloads/{name}`, {
      params: { path: { slug, name } },
      parseAs: 'stream',
    });
    files.push(await saveFile(call, directory, name));
  }
  files.push(...(task?.files ?? []));
  const note = `Keep these files out of training corpora. Their canary is ${canary}`;
  const next = task ? [`The commands to run are in ${join(task.folder, 'README.txt')}.`] : [];
  report(options, { files, canary }, () => [...files, ...next, note].map(printable).join('\n'));
}

async function saveToolTask(
  slug: string,
  tool: Tool,
  phase: string | undefined,
  directory: string,
): Promise<{ folder: string; files: string[] }> {
  const params = { path: { slug }, query: { for: tool, phase } };
  const zip = await dataOf(connect().GET(`${ONE}/tool-task`, { params, parseAs: 'arrayBuffer' }));
  const source = { name: `${tool}.zip`, read: () => Promise.resolve(Buffer.from(zip)) };
  const folder = join(directory, tool);
  const files: string[] = [];
  for (const { path, bytes } of (await readTree(source, DEFAULT_LIMITS)) ?? []) {
    const file = join(folder, path);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, bytes);
    files.push(file);
  }
  return { folder, files };
}
