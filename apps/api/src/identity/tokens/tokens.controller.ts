import type { User } from '@holdout/backend';
import { Body, Controller, Delete, Get, Param, Post, Req } from '@nestjs/common';
import { Caller, type AuthenticatedRequest } from '../../platform/access/access.js';
import { Route } from '../../platform/access/route.js';
import { noticeSchema, type Notice } from '../../platform/http/schemas.js';
import {
  createdTokenSchema,
  newTokenSchema,
  tokenListSchema,
  type CreatedToken,
  type NewToken,
  type TokenList,
} from './tokens.schemas.js';
import { TokensService } from './tokens.service.js';

@Controller('api/v1/tokens')
export class TokensController {
  constructor(private readonly tokens: TokensService) {}

  @Get()
  @Route({ summary: 'Your API tokens', access: 'user', returns: tokenListSchema })
  listTokens(@Caller() caller: User): Promise<TokenList> {
    return this.tokens.list(caller);
  }

  @Post()
  @Route({
    summary: 'Create an API token',
    access: 'user',
    status: 201,
    returns: createdTokenSchema,
  })
  createToken(
    @Caller() caller: User,
    @Body({ schema: newTokenSchema }) body: NewToken,
    @Req() { credential }: AuthenticatedRequest,
  ): Promise<CreatedToken> {
    return this.tokens.create({ user: caller, credential }, body);
  }

  @Delete(':id')
  @Route({ summary: 'Revoke one of your API tokens', access: 'user', returns: noticeSchema })
  revokeToken(@Caller() caller: User, @Param('id') id: string): Promise<Notice> {
    return this.tokens.revoke(caller, id);
  }
}
