// Packs python/ as a wheel, inside the pages of a package index (PEP 503) that the API serves.
// A wheel of pure Python is a zip with three small files of metadata, so the build needs no Python.
import { Buffer } from 'node:buffer';
import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { parse } from 'smol-toml';
import { ZipFile } from 'yazl';
import { root } from './bundling.js';

const PACKAGE = 'holdout_client';

export async function buildPythonIndex(folder) {
  const { project } = parse(await readFile(join(root, 'python/pyproject.toml'), 'utf8'));
  const { version } = JSON.parse(await readFile(join(root, 'package.json'), 'utf8'));
  if (project.version !== version) {
    throw new Error(`Set the version in python/pyproject.toml to ${version}, as in package.json.`);
  }
  const wheel = await zip(await filesOfWheel(project));
  const name = `${PACKAGE}-${version}-py3-none-any.whl`;
  const python = project['requires-python'].replaceAll('>', '&gt;').replaceAll('<', '&lt;');
  const link = `<a href="${name}#sha256=${sha256(wheel, 'hex')}" data-requires-python="${python}">${name}</a>`;

  await mkdir(join(folder, project.name), { recursive: true });
  await writeFile(join(folder, project.name, name), wheel);
  await writeFile(join(folder, project.name, 'index.html'), page(link));
  await writeFile(
    join(folder, 'index.html'),
    page(`<a href="${project.name}/">${project.name}</a>`),
  );
}

const page = (link) =>
  `<!doctype html>\n<html lang="en"><head><title>Holdout's Python client</title></head><body>${link}</body></html>\n`;

const sha256 = (bytes, encoding) => createHash('sha256').update(bytes).digest(encoding);

const linesOf = (lines) => Buffer.from(`${lines.join('\n')}\n`);

/** A map from each path in the wheel to its bytes. */
async function filesOfWheel(project) {
  const files = new Map();
  const source = join(root, 'python/src', PACKAGE);
  const names = await readdir(source, { recursive: true });
  for (const name of names.filter((one) => /\.(py|typed)$/.test(one)).sort()) {
    files.set(`${PACKAGE}/${name.replaceAll(sep, '/')}`, await readFile(join(source, name)));
  }
  const info = `${PACKAGE}-${project.version}.dist-info`;
  files.set(
    `${info}/METADATA`,
    linesOf([
      'Metadata-Version: 2.1',
      `Name: ${project.name}`,
      `Version: ${project.version}`,
      `Summary: ${project.description}`,
      `Requires-Python: ${project['requires-python']}`,
    ]),
  );
  files.set(
    `${info}/WHEEL`,
    linesOf([
      'Wheel-Version: 1.0',
      'Generator: holdout',
      'Root-Is-Purelib: true',
      'Tag: py3-none-any',
    ]),
  );
  const record = [...files].map(
    ([path, bytes]) => `${path},sha256=${sha256(bytes, 'base64url')},${bytes.length}`,
  );
  return files.set(`${info}/RECORD`, linesOf([...record, `${info}/RECORD,,`]));
}

/** Undated and uncompressed, so that every build of a release has the hash that a lock file pins. */
function zip(files) {
  const archive = new ZipFile();
  const options = { mtime: new Date(2000, 0, 1), forceDosTimestamp: true, compress: false };
  for (const [path, bytes] of files) archive.addBuffer(bytes, path, options);
  archive.end();
  return buffer(archive.outputStream);
}
