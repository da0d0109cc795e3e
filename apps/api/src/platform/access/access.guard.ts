import { Credential, hashSecret, type Config, type User } from '@holdout/backend';
import { Inject, Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { DataSource } from 'typeorm';
import { BenchmarkStates } from './benchmark-states.js';
import { canSee } from './visibility.js';
import { ApiError, notFound } from '../http/api-error.js';
import { CONFIG } from '../http/injection.js';
import { ACCESS, admitsVisitors, type Access, type AuthenticatedRequest } from './access.js';
import { readCookie, refuseCrossSite, SIGN_IN_COOKIE } from './cookies.js';
import { organises } from './roles.js';

const ALLOW_ORIGIN = 'access-control-allow-origin';

const bearerOf = ({ headers }: FastifyRequest): string | undefined =>
  /^Bearer +(\S+)/i.exec(headers.authorization ?? '')?.[1];

@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly db: DataSource,
    private readonly states: BenchmarkStates,
    @Inject(CONFIG) private readonly config: Config,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const access = this.reflector.get<Access | undefined>(ACCESS, context.getHandler());
    const http = context.switchToHttp();
    await this.admit(access, http.getRequest(), http.getResponse());
    return true;
  }

  /** Throws unless the caller may go on. */
  async admit(
    access: Access | undefined,
    request: AuthenticatedRequest,
    reply: FastifyReply,
  ): Promise<void> {
    if (access === 'monitor' && this.isMonitor(request)) return;
    // Set first, so that other sites can read a refusal too. Browsers honour `*` only without cookies.
    if (access === 'public' && ['GET', 'HEAD'].includes(request.method))
      reply.header(ALLOW_ORIGIN, '*');
    request.credential = await this.identify(request);
    const caller = request.credential?.user;
    if (caller) {
      reply.header('cache-control', 'private, no-cache');
      // The browser stores this reply, and a page on a sibling host could ask for the stored copy.
      reply.removeHeader(ALLOW_ORIGIN);
    }
    if (!admitsVisitors(access)) await this.authorise(access, caller, request);
    // Visibility is checked here so that no route can forget it. An admin may push a new slug.
    const { slug } = request.params as { slug?: string };
    if (slug === undefined) return;
    request.benchmarkState = await this.states.of(slug);
    if (request.benchmarkState?.isPublic || caller?.isAdmin) return;
    if (caller && (await canSee(this.db.manager, caller, slug))) return;
    throw notFound('benchmark', slug);
  }

  private async authorise(
    access: Access | undefined,
    caller: User | undefined,
    request: FastifyRequest,
  ): Promise<void> {
    if (!caller) {
      const detail = 'This needs an API token: run `holdout login`, or set HOLDOUT_TOKEN.';
      throw new ApiError(401, 'token-required', detail);
    }
    if (await this.allows(access, caller, request)) return;
    const who = access === 'organiser' ? "this benchmark's organisers and admins" : 'admins';
    throw new ApiError(403, 'forbidden', `Only ${who} may do this.`);
  }

  private async allows(
    access: Access | undefined,
    user: User,
    { params }: FastifyRequest,
  ): Promise<boolean> {
    if (access === 'organiser')
      return organises(this.db.manager, user, (params as { slug: string }).slug);
    return access === 'user' || ((access === 'admin' || access === 'monitor') && user.isAdmin);
  }

  /** Compares hashes, so that the time taken says nothing about the token. */
  private isMonitor(request: FastifyRequest): boolean {
    const [given, wanted] = [bearerOf(request), this.config.metricsToken];
    return given !== undefined && wanted !== undefined && hashSecret(given) === hashSecret(wanted);
  }

  /** A bad token is an error. A bad cookie is only a visitor who is not signed in any more. */
  private async identify(request: FastifyRequest): Promise<Credential | undefined> {
    const token = bearerOf(request);
    if (token) {
      const credential = await this.find('token', token);
      if (credential) return credential;
      const detail =
        'The API token is unknown, expired or revoked. Run `holdout login` for a new one.';
      throw new ApiError(401, 'invalid-token', detail);
    }
    const cookie = readCookie(this.config, request, SIGN_IN_COOKIE);
    const credential = cookie ? await this.find('cookie', cookie) : undefined;
    refuseCrossSite(this.config, request, credential !== undefined);
    return credential;
  }

  private async find(kind: Credential['kind'], secret: string): Promise<Credential | undefined> {
    const found = await this.db
      .createQueryBuilder(Credential, 'credential')
      .innerJoinAndSelect('credential.user', 'user', "user.status = 'active'")
      .where({ kind, hash: hashSecret(secret) })
      .getOne();
    return found && (found.expiresAt === null || found.expiresAt > new Date()) ? found : undefined;
  }
}
