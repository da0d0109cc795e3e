import { resolve } from 'node:path';
import { DEFAULT_LIMITS, type Limits } from '@holdout/formats';
import { z } from 'zod';
import { StartError } from './start-error.js';

const MIB = 1024 * 1024;
const LOG_LEVELS = ['error', 'warn', 'info', 'debug', 'silent'] as const;

export interface Config {
  port: number;
  host: string;
  dataFolder: string;
  databaseUrl: string | undefined;
  redisUrl: string | undefined;
  secret: string | undefined;
  adminToken: string | undefined;
  logLevel: (typeof LOG_LEVELS)[number];
  /** How many jobs one worker process runs at once. */
  concurrency: number;
  limits: Limits;
  evaluationSeconds: number;
  evaluationBytes: number;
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

const variables = z.object({
  PORT: integer(0, 65535, 3000),
  HOST: z.string().default('127.0.0.1'),
  HOLDOUT_DATA: z.string().default('.holdout'),
  DATABASE_URL: url(/^postgres(ql)?:\/\//, 'postgres://USER:PASSWORD@HOST:5432/DATABASE'),
  REDIS_URL: url(/^rediss?:\/\//, 'redis://HOST:6379'),
  HOLDOUT_SECRET: z.string().optional(),
  HOLDOUT_ADMIN_TOKEN: z
    .string()
    .regex(/^[!-~]+$/, 'must be printable ASCII without spaces')
    .optional(),
  HOLDOUT_S3_BUCKET: z
    .never('is not supported yet: unset it, and blobs go to the data folder')
    .optional(),
  HOLDOUT_LOG_LEVEL: z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(', ')}`).optional(),
  HOLDOUT_CONCURRENCY: integer(1, 64, 2),
  HOLDOUT_MAX_UPLOAD_MIB: integer(1, 2047, DEFAULT_LIMITS.uploadBytes / MIB),
  HOLDOUT_MAX_UNPACKED_MIB: integer(1, 65536, DEFAULT_LIMITS.unpackedBytes / MIB),
  HOLDOUT_MAX_ARCHIVE_MEMBERS: integer(1, 1_000_000, DEFAULT_LIMITS.archiveMembers),
  HOLDOUT_MAX_SEEDS: integer(1, 1000, DEFAULT_LIMITS.seeds),
  HOLDOUT_MAX_FIELD_MIB: integer(1, 256, DEFAULT_LIMITS.fieldBytes / MIB),
  HOLDOUT_MAX_JSON_DEPTH: integer(4, 1000, DEFAULT_LIMITS.jsonDepth),
  HOLDOUT_MAX_PROBLEMS: integer(1, 1000, DEFAULT_LIMITS.problemsPerFile),
  HOLDOUT_MAX_EVALUATION_SECONDS: integer(1, 86400, 600),
  HOLDOUT_MAX_EVALUATION_MIB: integer(128, 65536, 2048),
});

type Environment = Record<string, string | undefined>;

/** Faults that lie between variables. */
function missingVariables(env: Environment, alone: boolean): string[] {
  if (env.DATABASE_URL) {
    return env.HOLDOUT_SECRET
      ? []
      : ['HOLDOUT_SECRET is required with DATABASE_URL: make one with `openssl rand -hex 32`'];
  }
  if (env.REDIS_URL) return ['DATABASE_URL is required with REDIS_URL: set it, or unset both'];
  return alone
    ? []
    : ['DATABASE_URL is required: only `holdout serve` can use the embedded database'];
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
  return {
    port: env.PORT,
    host: env.HOST,
    dataFolder: resolve(env.HOLDOUT_DATA),
    databaseUrl: env.DATABASE_URL,
    redisUrl: env.REDIS_URL,
    secret: env.HOLDOUT_SECRET,
    adminToken: env.HOLDOUT_ADMIN_TOKEN,
    logLevel: env.HOLDOUT_LOG_LEVEL ?? (process.stderr.isTTY ? 'warn' : 'info'),
    concurrency: env.HOLDOUT_CONCURRENCY,
    limits: {
      uploadBytes: env.HOLDOUT_MAX_UPLOAD_MIB * MIB,
      unpackedBytes: env.HOLDOUT_MAX_UNPACKED_MIB * MIB,
      archiveMembers: env.HOLDOUT_MAX_ARCHIVE_MEMBERS,
      seeds: env.HOLDOUT_MAX_SEEDS,
      fieldBytes: env.HOLDOUT_MAX_FIELD_MIB * MIB,
      jsonDepth: env.HOLDOUT_MAX_JSON_DEPTH,
      problemsPerFile: env.HOLDOUT_MAX_PROBLEMS,
    },
    evaluationSeconds: env.HOLDOUT_MAX_EVALUATION_SECONDS,
    evaluationBytes: env.HOLDOUT_MAX_EVALUATION_MIB * MIB,
  };
}

/** Where the first admin's token is kept when HOLDOUT_ADMIN_TOKEN gave none. */
export const adminTokenFile = ({ dataFolder }: Config): string =>
  resolve(dataFolder, 'admin-token');
