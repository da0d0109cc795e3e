import type { Site } from './site.js';
import { newPerson, type Contest, type Person } from './teams.js';

/** `rival` organises another benchmark. `suspended` is a teammate and an organiser. */
export const ROLES = [
  'public',
  'stranger',
  'owner',
  'teammate',
  'organiser',
  'rival',
  'admin',
  'suspended',
] as const;
export type Role = (typeof ROLES)[number];

export const PASSWORD = 'the password of everyone here';

export interface World {
  site: Site;
  contest: Contest;
  people: Record<Exclude<Role, 'public'>, Person>;
  /** The owner's submissions, and the organiser's import. */
  ids: Record<'listed' | 'private' | 'rejected' | 'import', string>;
}

type Call = NonNullable<Parameters<Site['call']>[1]>;
/** The options of a call, and values for the route's parameters. */
type Request = Call & {
  query?: string;
  /** An address that the call proves to be the caller's. */
  proves?: string;
} & Partial<Record<'id' | 'user' | 'team' | 'slug' | 'version' | 'name', string>>;

export interface Row {
  /** The method and path as in the OpenAPI document, without /api/v1. */
  route: string;
  variant?: string;
  /** The status that each role gets, in the order of `ROLES`. */
  statuses: number[];
  /** Runs before each role's call, and makes whatever the call uses up. */
  prepare?: (world: World, caller?: Person) => Request | Promise<Request>;
  /** The event that each success leaves in the audit log. */
  audits?: string;
  /** Whether a successful response may hold a new secret. */
  creates?: boolean;
  /** Whether a successful response holds addresses. An organiser's must all be in the export of results. */
  hasAddresses?: boolean;
  /** Whether its 404 must be the same as that for an id that does not exist. */
  isHidden?: boolean;
}

export const anyone = (ok = 200) => [ok, ok, ok, ok, ok, ok, ok, 401];
export const users = (ok = 200) => [401, ok, ok, ok, ok, ok, ok, 401];
export const organisers = (ok = 200) => [401, 403, 403, 403, ok, 403, ok, 401];
export const admins = (ok = 200) => [401, 403, 403, 403, 403, 403, ok, 401];
export const insiders = (ok = 200) => [404, 404, ok, ok, ok, 404, ok, 401];

export const someone = async ({ site }: World) => ({ user: (await newPerson(site)).id });

export const B = '/benchmarks/{slug}';
