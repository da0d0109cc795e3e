import { execFileSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { repositoryRoot } from '@holdout/testing';
import { findProgram } from './find-program.js';
import { Child, eventually, freePort, QUICK_WASM, temporaryFolder } from './processes.js';

export { postgresServer, startPostgres, startRedis } from './databases.js';

/** Copies an empty embedded database into a data folder. Creating one would take seconds. */
export function copyEmptyDatabase(dataFolder: string) {
  const manifest = JSON.parse(readFileSync(join(repositoryRoot, 'package.json'), 'utf8'));
  const version = manifest.dependencies['@electric-sql/pglite'];
  const template = join(repositoryRoot, 'node_modules/.cache/holdout', `pglite-${version}`);
  if (!existsSync(template)) {
    const own = `${template}.${process.pid}`;
    mkdirSync(dirname(own), { recursive: true });
    const script = `import('@electric-sql/pglite').then(async ({ PGlite }) =>
      (await PGlite.create(process.argv[1])).close())`;
    execFileSync(process.execPath, [QUICK_WASM, '-e', script, own], { cwd: repositoryRoot });
    try {
      renameSync(own, template);
    } catch {
      // Another test file got there first.
      rmSync(own, { recursive: true });
    }
  }
  cpSync(template, join(dataFolder, 'database'), { recursive: true });
}

const weed = process.env.HOLDOUT_TEST_S3 ?? findProgram('weed');

/** Whether to run the tests that need SeaweedFS. In CI they run, and fail, without it. */
export const hasS3 = Boolean(weed ?? process.env.CI);

/** A new S3 server on loopback, with an empty bucket. Returns the variables that point a site at it. */
export async function startS3() {
  return (await startS3Server()).env;
}

/** As `startS3`, for a test that stops it. `start` brings it back with what it held. */
export async function startS3Server() {
  if (!weed) throw new Error("Put SeaweedFS's `weed` on the PATH, or name it in HOLDOUT_TEST_S3");
  const cwd = temporaryFolder();
  const [accessKeyId, secretAccessKey] = ['s3-key-id-in-tests', 's3-secret-key-in-tests'];
  const credentials = [{ accessKey: accessKeyId, secretKey: secretAccessKey }];
  const identities = [
    { name: 'holdout', credentials, actions: ['Admin', 'Read', 'Write', 'List'] },
  ];
  writeFileSync(join(cwd, 's3.json'), JSON.stringify({ identities }));
  const flags = ['s3', 'master', 'volume', 'filer'].flatMap((of) => [
    `${of}.port`,
    `${of}.port.grpc`,
  ]);
  const ports = await Promise.all(flags.map(() => freePort()));
  const args = [
    ...'server -dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false'.split(' '),
    ...'-master.peers=none -master.volumeSizeLimitMB=256 -volume.max=32'.split(' '),
    ...'-volume.minFreeSpace=0 -volume.preStopSeconds=0 -filer.localSocket=filer.sock'.split(' '),
    ...'-s3 -s3.config=s3.json -s3.port.iceberg=0 -s3.localSocket=s3.sock'.split(' '),
    ...flags.map((flag, at) => `-${flag}=${ports[at]}`),
  ];
  const env = {
    HOLDOUT_S3_BUCKET: 'holdout',
    HOLDOUT_S3_ENDPOINT: `http://127.0.0.1:${ports[0]}`,
    HOLDOUT_S3_ACCESS_KEY_ID: accessKeyId,
    HOLDOUT_S3_SECRET_ACCESS_KEY: secretAccessKey,
    AWS_EC2_METADATA_DISABLED: 'true',
  };
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
  const { S3 } = await import('@aws-sdk/client-s3');
  const client = new S3({
    endpoint: env.HOLDOUT_S3_ENDPOINT,
    region: 'us-east-1',
    defaultsMode: 'standard',
    forcePathStyle: true,
    credentials: { accessKeyId, secretAccessKey },
  });
  const Bucket = env.HOLDOUT_S3_BUCKET;
  const start = async () => {
    const server = new Child(weed, args, { cwd, env: { HOME: cwd } });
    await server.prints(/Start Seaweed S3 API Server/);
    const write = () => client.putObject({ Bucket, Key: 'probe', Body: 'ready' });
    await eventually(async () => {
      await client.createBucket({ Bucket }).catch(() => {});
      return write().catch(() => false);
    });
    // SeaweedFS answers the first write at once, but the second only 15 seconds after its start.
    await write();
    return server;
  };
  return { env, client, start, server: await start() };
}
