import { ApiToken, type User } from '@holdout/backend';
import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { DataSource } from 'typeorm';
import { ApiError } from '../http/api-error.js';
import { ACCESS, type Access, type AuthenticatedRequest } from './access.js';
import { hashToken } from './tokens.js';

@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly db: DataSource,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const access = this.reflector.get<Access | undefined>(ACCESS, context.getHandler());
    const request = context.switchToHttp().getRequest<AuthenticatedRequest>();
    const caller = (request.caller = await this.identify(request.headers.authorization));
    if (access === 'public') return true;
    if (!caller) {
      const detail = 'This needs an API token: set HOLDOUT_TOKEN, or send `Authorization: Bearer`.';
      throw new ApiError(401, 'token-required', detail);
    }
    if (access === 'user' || (access === 'admin' && caller.isAdmin)) return true;
    throw new ApiError(403, 'forbidden', 'Only an admin may do this.');
  }

  private async identify(authorization = ''): Promise<User | undefined> {
    const token = /^Bearer +(\S+)/i.exec(authorization)?.[1];
    if (!token) return undefined;
    const found = await this.db
      .createQueryBuilder(ApiToken, 'token')
      .innerJoinAndSelect('token.user', 'user')
      .where({ hash: hashToken(token) })
      .getOne();
    if (found) return found.user;
    const detail = 'This server does not know the API token. Check it, or ask the admin for one.';
    throw new ApiError(401, 'invalid-token', detail);
  }
}
