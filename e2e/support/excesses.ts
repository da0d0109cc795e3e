// Input past each default limit, for limits.spec.ts and bench/limits.ts.
import { once } from 'node:events';
import { request } from 'node:http';
import { Readable } from 'node:stream';
import { buffer, json } from 'node:stream/consumers';
import { constants, deflateRawSync, gzipSync } from 'node:zlib';
import tar from 'tar-stream';
import yazl from 'yazl';

const MIB = 1024 * 1024;
const ZEROS = Buffer.alloc(16 * MIB);
/** This many times ZEROS is just over the limit of 1024 MiB. */
const BOMB_PIECES = 65;

/** With this little memory, a server that read an input before checking its limit would crash. */
export const MEMORY_CAPS = {
  HOLDOUT_MAX_EVALUATION_MIB: '320',
  NODE_OPTIONS: '--max-old-space-size=256',
};

export interface Target {
  url: string;
  token: string;
}

interface Problem {
  code: string;
  message: string;
}

interface Reply {
  id?: string;
  code?: string;
  detail?: string;
  problems?: Problem[];
}

type Send = (target: Target) => Promise<Problem[]>;

export interface Excess {
  name: string;
  code: string;
  says: RegExp;
  /** Makes the input, so that sending it can be timed alone. */
  prepare: () => Send | Promise<Send>;
}

const copies = <Item>(count: number, item: Item): Item[] => Array<Item>(count).fill(item);
const numbered = (count: number, line: (at: number) => string): string[] =>
  Array.from({ length: count }, (_, at) => line(at));

/** The problems of a refusal, or of the job that an accepted request started. */
const post =
  (path: string, type: string, chunks: (string | Buffer)[], declaresLength = true): Send =>
  async ({ url, token }) => {
    const authorization = `Bearer ${token}`;
    const length = chunks.reduce((sum, chunk) => sum + Buffer.byteLength(chunk), 0);
    const headers = {
      authorization,
      'content-type': type,
      ...(declaresLength && { 'content-length': length }),
    };
    const sending = request(`${url}/api/v1/${path}`, { method: 'POST', headers, agent: false });
    sending.setHeader('connection', 'keep-alive');
    let reply = await new Promise<Reply>((resolve, reject) => {
      sending
        .on('error', reject)
        .on('response', (response) => resolve(json(response) as Promise<Reply>));
      Readable.from(chunks).pipe(sending);
    }).finally(() => sending.destroy());
    if (reply.id) {
      const job = `${url}/api/v1/${path.split('/').at(-1)}/${reply.id}?wait=90`;
      reply = (await (await fetch(job, { headers: { authorization } })).json()) as Reply;
    }
    return reply.problems ?? [{ code: String(reply.code), message: String(reply.detail) }];
  };

const FORM = 'multipart/form-data; boundary=BOUNDARY';
const part = (head: string, ...content: (string | Buffer)[]): (string | Buffer)[] => [
  `--BOUNDARY\r\nContent-Disposition: form-data; ${head}\r\n\r\n`,
  ...content,
  '\r\n',
];
const file = (name: string, ...content: (string | Buffer)[]): (string | Buffer)[] =>
  part(`name="file"; filename="${name}"`, ...content);
const submit = (parts: (string | Buffer)[], declaresLength = true): Send =>
  post(
    'benchmarks/pets/submissions',
    FORM,
    [...part('name="name"', 'entry'), ...parts, '--BOUNDARY--\r\n'],
    declaresLength,
  );
const define = (definition: string): Send =>
  post('definitions/check', 'application/json', [JSON.stringify({ definition })]);

/** Creates the benchmark that the inputs are sent to, and returns the import's problems. */
export function pushTarget(target: Target): Promise<Problem[]> {
  const task = {
    name: 'pets',
    type: 'classification',
    labels: ['cat', 'dog'],
    metrics: ['accuracy'],
    gold: 'pets.tsv',
  };
  const definition = JSON.stringify({
    slug: 'pets',
    title: 'Pets',
    feedback: 'full',
    tasks: [task],
  });
  const parts = [
    ...part('name="definition"', definition),
    ...file('pets.tsv', 'index\tlabel\n0\tcat\n1\tdog\n'),
  ];
  return post('benchmarks/pets/imports', FORM, [...parts, '--BOUNDARY--\r\n'])(target);
}

function zipOf(names: string[], content: Buffer): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const name of names) zip.addBuffer(content, name, { compress: false });
  zip.end();
  return buffer(zip.outputStream);
}

/** One piece is deflated and repeated, which spares compressing a gibibyte. */
async function zipBomb(
  declaredBytes: number,
  content = ZEROS,
  times = BOMB_PIECES,
): Promise<Buffer> {
  const piece = deflateRawSync(content, { finishFlush: constants.Z_FULL_FLUSH });
  const zip = await zipOf(
    ['pets.tsv'],
    Buffer.concat([...copies(times, piece), deflateRawSync('')]),
  );
  // The method and the unpacked size, in the local header and in the central directory.
  for (const method of [8, zip.lastIndexOf('PK\x01\x02') + 10]) {
    zip.writeUInt16LE(8, method);
    zip.writeUInt32LE(declaredBytes, method + 14);
  }
  return zip;
}

const gzipBomb = (): Buffer[] => copies(BOMB_PIECES, gzipSync(ZEROS));

/** 4.2 million rows. Fifty of these unpack to 801 MiB, which is within the limit of an upload. */
const ROWS = Buffer.from('0\ta\n'.repeat(4.2e6));
export const gzipOfRows = (): Buffer =>
  Buffer.concat([gzipSync('index\tprediction\n'), ...copies(50, gzipSync(ROWS))]);

function tarOf(names: string[]): Promise<Buffer> {
  const pack = tar.pack();
  for (const name of names) pack.entry({ name }, '');
  pack.finalize();
  return buffer(pack);
}

async function tarHeader(name: string, size: number): Promise<Buffer> {
  const pack = tar.pack();
  pack.entry({ name, size }).write('x');
  return ((await once(pack, 'data')) as Buffer[])[0];
}

const laughs = (level: (below: string) => string): string =>
  ['a0: &a0 {k: v}', ...numbered(40, (at) => `a${at + 1}: &a${at + 1} ${level(`*a${at}`)}`)].join(
    '\n',
  );

const UPLOAD = { code: 'upload-too-large', says: /limit of 256 MiB/ };
const UNPACKED = { code: 'unpacked-size-limit', says: /limit of 1024 MiB/ };
const MEMBERS = { code: 'archive-members-limit', says: /limit of 2000 members/ };
const FIELD = { code: 'field-too-large', says: /limit of (1 MiB|1,048,576 bytes)/ };
const members = numbered(2001, (at) => `${at}.txt`);

export const EXCESSES: Excess[] = [
  {
    name: 'an upload of 272 MiB',
    ...UPLOAD,
    prepare: () => submit(file('pets.tsv', ...copies(17, ZEROS))),
  },
  {
    name: 'the same without Content-Length',
    ...UPLOAD,
    prepare: () => submit(file('pets.tsv', ...copies(17, ZEROS)), false),
  },
  {
    name: 'a zip of 1040 MiB',
    ...UNPACKED,
    prepare: async () => submit(file('a.zip', await zipBomb(1040 * MIB))),
  },
  {
    name: 'the same, declaring 100 bytes',
    code: 'damaged-archive',
    says: /Pack it again/,
    prepare: async () => submit(file('a.zip', await zipBomb(100))),
  },
  {
    name: 'a gzip of 1040 MiB',
    code: 'task-size-limit',
    says: /limit of 64 MiB/,
    prepare: () => submit(file('pets.tsv.gz', ...gzipBomb())),
  },
  {
    name: 'a gzip of 210 million rows',
    code: 'task-size-limit',
    says: /over 2,500,200 rows, the limit for a task of 2/,
    prepare: () => submit(file('pets.tsv.gz', gzipOfRows())),
  },
  {
    name: 'a zip of 210 million rows',
    code: 'task-size-limit',
    says: /over 258 MiB, the limit for a task of 2/,
    prepare: async () => submit(file('a.zip', await zipBomb(50 * ROWS.length, ROWS, 50))),
  },
  {
    name: 'a tar.gz of 1040 MiB',
    ...UNPACKED,
    prepare: async () =>
      submit(file('a.tar.gz', gzipSync(await tarHeader('pets.tsv', 1040 * MIB)), ...gzipBomb())),
  },
  {
    name: 'a zip of 2,001 members',
    ...MEMBERS,
    prepare: async () => submit(file('a.zip', await zipOf(members, Buffer.of()))),
  },
  {
    name: 'a tar of 2,001 members',
    ...MEMBERS,
    prepare: async () => submit(file('a.tar', await tarOf(members))),
  },
  {
    name: '21 seeds',
    code: 'seeds-limit',
    says: /limit of 20/,
    prepare: async () =>
      submit(
        file(
          'a.zip',
          await zipOf(
            numbered(21, (at) => `seed-${at}/pets.tsv`),
            Buffer.from('index\tprediction\n0\tcat\n1\tcat\n'),
          ),
        ),
      ),
  },
  {
    name: 'a cell of 32 MiB',
    ...FIELD,
    prepare: () => submit(file('pets.tsv', 'index\tprediction\n0\t', 'x'.repeat(32 * MIB))),
  },
  {
    name: 'a form field of 32 MiB',
    ...FIELD,
    prepare: () => submit(part('name="description"', 'x'.repeat(32 * MIB))),
  },
  {
    name: 'JSON nested a million deep',
    code: 'json-depth-limit',
    says: /limit of 64/,
    prepare: () => submit(file('pets.json', '['.repeat(1e6))),
  },
  {
    name: '500,000 bad rows',
    code: 'more-problems',
    says: /[\d,]{7} more problems/,
    prepare: () =>
      submit(
        file('pets.tsv', 'index\tprediction\n', numbered(5e5, (at) => `${at}\tbird\n`).join('')),
      ),
  },
  {
    name: 'YAML aliases that double 40 times',
    code: 'bad-yaml',
    says: /alias/,
    prepare: () => define(laughs((below) => `[${below}, ${below}]`)),
  },
  {
    name: 'YAML merges that double 40 times',
    code: 'bad-yaml',
    says: /alias/,
    prepare: () => define(laughs((below) => `{<<: [${below}, ${below}]}`)),
  },
  {
    name: 'YAML nested 900,000 deep',
    code: 'bad-yaml',
    says: /limit/,
    prepare: () => define('['.repeat(9e5)),
  },
  {
    name: 'YAML of 80,000 keys',
    code: 'bad-yaml',
    says: /limit/,
    prepare: () => define(numbered(8e4, (at) => `k${at}: 1`).join('\n')),
  },
  {
    name: 'YAML of 30,000 unknown keys',
    code: 'more-problems',
    says: /29,\d+ more problems/,
    prepare: () => define(numbered(3e4, (at) => `k${at}: 1`).join('\n')),
  },
  {
    name: 'a JSON body of 32 MiB',
    code: 'body-too-large',
    says: /limit of 1 MiB/,
    prepare: () => define('x'.repeat(32 * MIB)),
  },
];
