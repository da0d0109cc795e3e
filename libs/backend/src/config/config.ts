import { isIP } from 'node:net';
import { resolve } from 'node:path';
import { DEFAULT_LIMITS, type Limits } from '@holdout/formats';
import { DEFAULT_SANDBOX, parseEnvironments, type SandboxSettings } from '@holdout/sandbox';
import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import { StartError } from './start-error.js';

const MIB = 1024 * 1024;
const LOG_LEVELS = ['error', 'warn', 'info', 'debug', 'silent'] as const;
export const DEFAULT_LEASE_SECONDS = 20;
export const SIGN_UP_POLICIES = ['open', 'approval', 'closed'] as const;

export interface S3Settings {
  bucket: string;
  /** Empty, or with a slash at the end. */
  prefix: string;
  endpoint: string | undefined;
  region: string;
  /** Without them, the AWS SDK looks in its usual places. */
  credentials: { accessKeyId: string; secretAccessKey: string } | undefined;
}

export interface Config {
  port: number;
  host: string;
  dataFolder: string;
  /** The room that blobs leave on the disk, so that the embedded database can still record a purge. */
  spareBytes: number;
  s3: S3Settings | undefined;
  /** How long a blob that no row refers to is kept. */
  collectAfterSeconds: number;
  databaseUrl: string | undefined;
  redisUrl: string | undefined;
  secret: string | undefined;
  previousSecret: string | undefined;
  adminToken: string | undefined;
  metricsToken: string | undefined;
  /** Where users reach the site, without a slash at the end. */
  publicUrl: string | undefined;
  signUp: (typeof SIGN_UP_POLICIES)[number];
  mail: { smtpUrl: string; from: string } | undefined;
  /** Addresses and ranges that are not public, and that webhooks may go to all the same. */
  privateWebhookRanges: string[];
  oidc: { issuer: string; clientId: string; clientSecret: string | undefined } | undefined;
  rateLimits: boolean;
  trustedProxies: string[];
  logLevel: (typeof LOG_LEVELS)[number];
  /** How many jobs one worker process runs at once. */
  concurrency: number;
  /** How long a silent process keeps its jobs, its messages and its open transactions. */
  leaseSeconds: number;
  /** How often a worker looks for overdue jobs, due reveals and messages to send. */
  pollMs: number;
  limits: Limits;
  /** How long a request's body may stand still. */
  stallSeconds: number;
  evaluationSeconds: number;
  evaluationBytes: number;
  /** Undefined if this worker is to run no programs. */
  sandbox: SandboxSettings | undefined;
  /** Once programs have run for this long on one submission, no more are started for its intervals. */
  programSeconds: number;
}

function integer(min: number, max: number, fallback: number): z.ZodType<number> {
  const error = `must be a whole number from ${min} to ${max}`;
  return z
    .string()
    .refine((text) => /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max, error)
    .transform(Number)
    .default(fallback);
}

function url(protocol: RegExp, example: string): z.ZodType<string | undefined> {
  return z
    .string()
    .refine((text) => protocol.test(text) && URL.canParse(text), `must look like ${example}`)
    .optional();
}

function addressRanges(whose: string): z.ZodType<string[]> {
  return z
    .string()
    .transform((list) => list.split(',').map((address) => address.trim()))
    .refine(
      (list) => list.every((one) => isIP(one) > 0 || ipaddr.isValidCIDR(one)),
      `must list ${whose} addresses or ranges, such as 127.0.0.1,10.0.0.0/8`,
    )
    .default([]);
}

const environments = z
  .string()
  .transform((text, context) => {
    try {
      return parseEnvironments(text);
    } catch (error) {
      context.addIssue(`is wrong: ${(error as Error).message}`);
      return z.NEVER;
    }
  })
  .default({});

const RUN = DEFAULT_SANDBOX.limits;

const variables = z.object({
  PORT: integer(0, 65535, 3000),
  HOST: z.string().default('127.0.0.1'),
  HOLDOUT_DATA: z.string().default('.holdout'),
  DATABASE_URL: url(/^postgres(ql)?:\/\//, 'postgres://USER:PASSWORD@HOST:5432/DATABASE'),
  REDIS_URL: url(/^rediss?:\/\//, 'redis://HOST:6379'),
  HOLDOUT_SECRET: z.string().optional(),
  HOLDOUT_PREVIOUS_SECRET: z.string().optional(),
  HOLDOUT_ADMIN_TOKEN: z
    .string()
    .regex(/^[!-~]+$/, 'must be printable ASCII without spaces')
    .optional(),
  HOLDOUT_METRICS_TOKEN: z
    .string()
    .regex(/^[!-~]{16,}$/, 'must be at least 16 printable ASCII characters, without spaces')
    .optional(),
  HOLDOUT_PUBLIC_URL: url(/^https?:\/\/[^/?#@]+\/?$/, 'https://board.example.org, with no path'),
  HOLDOUT_SIGN_UP: z.enum(SIGN_UP_POLICIES, 'must be open, approval or closed').default('approval'),
  HOLDOUT_SMTP_URL: url(/^smtps?:\/\//, 'smtps://USER:PASSWORD@HOST:465'),
  HOLDOUT_MAIL_FROM: z.string().regex(/\S@\S/, 'must be an e-mail address').optional(),
  HOLDOUT_OIDC_ISSUER: url(
    /^(https:\/\/|http:\/\/(localhost|127\.0\.0\.1)([:/]|$))/,
    'https://login.example.org',
  ),
  HOLDOUT_OIDC_CLIENT_ID: z.string().optional(),
  HOLDOUT_OIDC_CLIENT_SECRET: z.string().optional(),
  HOLDOUT_RATE_LIMIT: z.enum(['on', 'off'], 'must be on or off').default('on'),
  HOLDOUT_TRUST_PROXY: addressRanges("the proxies'"),
  HOLDOUT_WEBHOOK_ALLOW_PRIVATE: addressRanges("the receivers'"),
  HOLDOUT_S3_BUCKET: z
    .string()
    .regex(/^[\w.-]+$/, "must be the bucket's name alone, without s3:// or a slash")
    .optional(),
  HOLDOUT_S3_PREFIX: z
    .string()
    .regex(/^(\/?\w[\w.-]*(\/\w[\w.-]*)*)?\/?$/, 'must look like holdout or sites/holdout')
    .transform((path) => `${path}/`.replace(/^\/+|\/(?=\/)/g, ''))
    .default(''),
  HOLDOUT_S3_ENDPOINT: url(/^https?:\/\/[^?#@]+$/, 'https://s3.example.org'),
  HOLDOUT_S3_REGION: z
    .string()
    .regex(/^[\w-]+$/, 'must look like eu-west-1')
    .optional(),
  HOLDOUT_S3_ACCESS_KEY_ID: z.string().optional(),
  HOLDOUT_S3_SECRET_ACCESS_KEY: z.string().optional(),
  HOLDOUT_COLLECT_AFTER_SECONDS: integer(1, 31_536_000, 3600),
  HOLDOUT_LOG_LEVEL: z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(', ')}`).optional(),
  HOLDOUT_CONCURRENCY: integer(1, 64, 2),
  HOLDOUT_LEASE_SECONDS: integer(4, 40, DEFAULT_LEASE_SECONDS),
  HOLDOUT_POLL_MS: integer(50, 10_000, 1000),
  HOLDOUT_MAX_UPLOAD_MIB: integer(1, 2047, DEFAULT_LIMITS.uploadBytes / MIB),
  HOLDOUT_MAX_STALL_SECONDS: integer(1, 3600, 60),
  HOLDOUT_MAX_UNPACKED_MIB: integer(1, 65536, DEFAULT_LIMITS.unpackedBytes / MIB),
  HOLDOUT_MAX_ARCHIVE_MEMBERS: integer(1, 1_000_000, DEFAULT_LIMITS.archiveMembers),
  HOLDOUT_MAX_SEEDS: integer(1, 1000, DEFAULT_LIMITS.seeds),
  HOLDOUT_MAX_FIELD_MIB: integer(1, 256, DEFAULT_LIMITS.fieldBytes / MIB),
  HOLDOUT_MAX_JSON_DEPTH: integer(4, 1000, DEFAULT_LIMITS.jsonDepth),
  HOLDOUT_MAX_PROBLEMS: integer(1, 1000, DEFAULT_LIMITS.problemsPerFile),
  HOLDOUT_MAX_EVALUATION_SECONDS: integer(1, 86400, 600),
  HOLDOUT_MAX_EVALUATION_MIB: integer(128, 65536, 2048),
  HOLDOUT_SANDBOX: z.enum(['on', 'off'], 'must be on or off').default('on'),
  HOLDOUT_ENVIRONMENTS: environments,
  HOLDOUT_MAX_PROGRAM_SECONDS: integer(1, 86400, RUN.seconds),
  HOLDOUT_MAX_PROGRAM_TOTAL_SECONDS: integer(1, 86400, 1800),
  HOLDOUT_MAX_PROGRAM_MIB: integer(32, 1_048_576, RUN.memoryBytes / MIB),
  HOLDOUT_MAX_PROGRAM_PROCESSES: integer(8, 4096, RUN.processes),
  HOLDOUT_MAX_PROGRAM_DISK_MIB: integer(1, 65536, RUN.diskBytes / MIB),
  HOLDOUT_MAX_PROGRAM_OUTPUT_MIB: integer(1, 256, RUN.outputBytes / MIB),
});

type Environment = Record<string, string | undefined>;

/** The variables that each variable needs beside it. */
const COMPANIONS: Record<string, string[]> = {
  DATABASE_URL: ['HOLDOUT_SECRET'],
  REDIS_URL: ['DATABASE_URL'],
  HOLDOUT_S3_ENDPOINT: ['HOLDOUT_S3_BUCKET'],
  HOLDOUT_S3_ACCESS_KEY_ID: ['HOLDOUT_S3_SECRET_ACCESS_KEY'],
  HOLDOUT_S3_SECRET_ACCESS_KEY: ['HOLDOUT_S3_ACCESS_KEY_ID'],
  HOLDOUT_SMTP_URL: ['HOLDOUT_MAIL_FROM', 'HOLDOUT_PUBLIC_URL'],
  HOLDOUT_OIDC_ISSUER: ['HOLDOUT_OIDC_CLIENT_ID', 'HOLDOUT_PUBLIC_URL'],
  HOLDOUT_OIDC_CLIENT_ID: ['HOLDOUT_OIDC_ISSUER'],
};

function missingVariables(env: Environment, alone: boolean): string[] {
  const missing = Object.keys(COMPANIONS)
    .filter((name) => env[name])
    .flatMap((name) =>
      COMPANIONS[name]
        .filter((other) => !env[other])
        .map((other) => `${other} is required with ${name}`),
    );
  if (!alone && !env.DATABASE_URL) {
    missing.push('DATABASE_URL is required: only `holdout serve` can use the embedded database');
  }
  return missing;
}

function s3Settings(env: z.output<typeof variables>, aws: Environment): S3Settings | undefined {
  if (!env.HOLDOUT_S3_BUCKET) return undefined;
  const { HOLDOUT_S3_ACCESS_KEY_ID: accessKeyId, HOLDOUT_S3_SECRET_ACCESS_KEY: secretAccessKey } =
    env;
  return {
    bucket: env.HOLDOUT_S3_BUCKET,
    prefix: env.HOLDOUT_S3_PREFIX,
    endpoint: env.HOLDOUT_S3_ENDPOINT ?? aws.AWS_ENDPOINT_URL_S3 ?? aws.AWS_ENDPOINT_URL,
    region: env.HOLDOUT_S3_REGION ?? aws.AWS_REGION ?? aws.AWS_DEFAULT_REGION ?? 'us-east-1',
    credentials: accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey } : undefined,
  };
}

function sandboxSettings(env: z.output<typeof variables>): SandboxSettings | undefined {
  if (env.HOLDOUT_SANDBOX === 'off') return undefined;
  return {
    ...DEFAULT_SANDBOX,
    environments: env.HOLDOUT_ENVIRONMENTS,
    limits: {
      seconds: env.HOLDOUT_MAX_PROGRAM_SECONDS,
      memoryBytes: env.HOLDOUT_MAX_PROGRAM_MIB * MIB,
      processes: env.HOLDOUT_MAX_PROGRAM_PROCESSES,
      diskBytes: env.HOLDOUT_MAX_PROGRAM_DISK_MIB * MIB,
      outputBytes: env.HOLDOUT_MAX_PROGRAM_OUTPUT_MIB * MIB,
    },
    hidden: [resolve(env.HOLDOUT_DATA)],
  };
}

/**
 * Reads the server's environment, naming every bad variable and none of their values.
 * `alone` says that API and worker both run in this process.
 */
export function readConfig(environment: Environment, { alone }: { alone: boolean }): Config {
  const given = Object.fromEntries(Object.entries(environment).filter(([, value]) => value));
  const parsed = variables.safeParse(given);
  const faults = [
    ...(parsed.error?.issues ?? []).map(({ path, message }) => `${String(path[0])} ${message}`),
    ...missingVariables(given, alone),
  ];
  if (!parsed.success || faults.length > 0) {
    throw new StartError(['The configuration is wrong:', ...faults].join('\n  '));
  }
  const env = parsed.data;
  const { HOLDOUT_SMTP_URL: smtpUrl, HOLDOUT_MAIL_FROM: from } = env;
  const { HOLDOUT_OIDC_ISSUER: issuer, HOLDOUT_OIDC_CLIENT_ID: clientId } = env;
  return {
    port: env.PORT,
    host: env.HOST,
    dataFolder: resolve(env.HOLDOUT_DATA),
    spareBytes: env.DATABASE_URL ? 0 : 64 * 2 ** 20,
    s3: s3Settings(env, given),
    collectAfterSeconds: env.HOLDOUT_COLLECT_AFTER_SECONDS,
    databaseUrl: env.DATABASE_URL,
    redisUrl: env.REDIS_URL,
    secret: env.HOLDOUT_SECRET,
    previousSecret: env.HOLDOUT_PREVIOUS_SECRET,
    adminToken: env.HOLDOUT_ADMIN_TOKEN,
    metricsToken: env.HOLDOUT_METRICS_TOKEN,
    publicUrl: env.HOLDOUT_PUBLIC_URL && new URL(env.HOLDOUT_PUBLIC_URL).origin,
    signUp: env.HOLDOUT_SIGN_UP,
    mail: smtpUrl && from ? { smtpUrl, from } : undefined,
    privateWebhookRanges: env.HOLDOUT_WEBHOOK_ALLOW_PRIVATE,
    oidc:
      issuer && clientId
        ? { issuer, clientId, clientSecret: env.HOLDOUT_OIDC_CLIENT_SECRET }
        : undefined,
    rateLimits: env.HOLDOUT_RATE_LIMIT === 'on',
    trustedProxies: env.HOLDOUT_TRUST_PROXY,
    logLevel: env.HOLDOUT_LOG_LEVEL ?? (process.stderr.isTTY ? 'warn' : 'info'),
    concurrency: env.HOLDOUT_CONCURRENCY,
    leaseSeconds: env.HOLDOUT_LEASE_SECONDS,
    pollMs: env.HOLDOUT_POLL_MS,
    limits: {
      uploadBytes: env.HOLDOUT_MAX_UPLOAD_MIB * MIB,
      unpackedBytes: env.HOLDOUT_MAX_UNPACKED_MIB * MIB,
      archiveMembers: env.HOLDOUT_MAX_ARCHIVE_MEMBERS,
      seeds: env.HOLDOUT_MAX_SEEDS,
      fieldBytes: env.HOLDOUT_MAX_FIELD_MIB * MIB,
      jsonDepth: env.HOLDOUT_MAX_JSON_DEPTH,
      problemsPerFile: env.HOLDOUT_MAX_PROBLEMS,
    },
    stallSeconds: env.HOLDOUT_MAX_STALL_SECONDS,
    evaluationSeconds: env.HOLDOUT_MAX_EVALUATION_SECONDS,
    evaluationBytes: env.HOLDOUT_MAX_EVALUATION_MIB * MIB,
    sandbox: sandboxSettings(env),
    programSeconds: env.HOLDOUT_MAX_PROGRAM_TOTAL_SECONDS,
  };
}

/** Where the first admin's token is kept when HOLDOUT_ADMIN_TOKEN gave none. */
export const adminTokenFile = ({ dataFolder }: Config): string =>
  resolve(dataFolder, 'admin-token');
