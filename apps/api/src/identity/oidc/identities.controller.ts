import type { User } from '@holdout/backend';
import { Body, Controller, Get, Post, Req } from '@nestjs/common';
import { Caller, type AuthenticatedRequest } from '../../platform/access/access.js';
import { Route } from '../../platform/access/route.js';
import { noticeSchema, type Notice } from '../../platform/http/schemas.js';
import { IdentitiesService } from './identities.service.js';
import {
  identityListSchema,
  unlinkSchema,
  type IdentityList,
  type Unlink,
} from './oidc.schemas.js';

@Controller('api/v1/auth')
export class IdentitiesController {
  constructor(private readonly identities: IdentitiesService) {}

  @Get('identities')
  @Route({
    summary: 'Who may sign in to your account through a provider',
    access: 'user',
    returns: identityListSchema,
  })
  listIdentities(@Caller() caller: User): Promise<IdentityList> {
    return this.identities.list(caller);
  }

  @Post('unlink')
  @Route({ summary: 'Unlink them, and keep your password', access: 'user', returns: noticeSchema })
  unlinkIdentities(
    @Caller() caller: User,
    @Body({ schema: unlinkSchema }) body: Unlink,
    @Req() request: AuthenticatedRequest,
  ): Promise<Notice> {
    return this.identities.unlink(caller, body, request);
  }
}
