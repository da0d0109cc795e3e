import type { User } from '@holdout/backend';
import { Body, Controller, Get, Post, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Route } from '../../platform/access/route.js';
import { noticeSchema, type Notice } from '../../platform/http/schemas.js';
import { createdTokenSchema, type CreatedToken } from '../tokens/tokens.schemas.js';
import { TokensService } from '../tokens/tokens.service.js';
import { presentUser, userSchema, type UserView } from '../users/users.schemas.js';
import { Caller, type AuthenticatedRequest } from '../../platform/access/access.js';
import { AccountsService } from './accounts.service.js';
import {
  authOptionsSchema,
  linkSchema,
  linkSecretSchema,
  loginSchema,
  passwordChangeSchema,
  redeemSchema,
  resetSchema,
  signInSchema,
  signUpSchema,
  type AuthOptions,
  type LinkSecret,
  type LinkView,
  type Login,
  type PasswordChange,
  type Redeem,
  type Reset,
  type SignIn,
  type SignUp,
} from './auth.schemas.js';
import { SignInService } from './sign-in.service.js';

@Controller('api/v1/auth')
export class AuthController {
  constructor(
    private readonly accounts: AccountsService,
    private readonly signIns: SignInService,
    private readonly tokens: TokensService,
  ) {}

  @Get()
  @Route({ summary: 'The ways to get in', access: 'account', returns: authOptionsSchema })
  getAuthOptions(): AuthOptions {
    return this.accounts.options();
  }

  @Post('sign-up')
  @Route({ summary: 'Ask for an account', access: 'account', status: 202, returns: noticeSchema })
  signUp(
    @Body({ schema: signUpSchema }) body: SignUp,
    @Req() request: FastifyRequest,
  ): Promise<Notice> {
    return this.accounts.signUp(body, request);
  }

  @Post('sign-in')
  @Route({ summary: 'Trade a password for a cookie', access: 'account', returns: userSchema })
  async signIn(
    @Body({ schema: signInSchema }) body: SignIn,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<UserView> {
    const user = await this.signIns.byPassword(body, reply.request);
    await this.signIns.setCookie({ user }, reply);
    return presentUser(user);
  }

  @Post('login')
  @Route({
    summary: 'Trade a password for an API token',
    access: 'account',
    status: 201,
    returns: createdTokenSchema,
  })
  async login(
    @Body({ schema: loginSchema }) body: Login,
    @Req() request: FastifyRequest,
  ): Promise<CreatedToken> {
    return this.tokens.create({ user: await this.signIns.byPassword(body, request) }, body);
  }

  @Post('sign-out')
  @Route({
    summary: 'End the cookie or token of this request',
    access: 'user',
    returns: noticeSchema,
  })
  async signOut(@Res({ passthrough: true }) reply: FastifyReply): Promise<Notice> {
    await this.signIns.signOut(reply.request, reply);
    return { detail: 'You are signed out.' };
  }

  @Post('reset')
  @Route({
    summary: 'Ask for a link to reset a password',
    access: 'account',
    status: 202,
    returns: noticeSchema,
  })
  requestReset(
    @Body({ schema: resetSchema }) body: Reset,
    @Req() request: FastifyRequest,
  ): Promise<Notice> {
    return this.accounts.requestReset(body, request);
  }

  /** A POST, so that the secret is in no address that a proxy would log. */
  @Post('link')
  @Route({
    summary: 'What a link is for, if it still works. This does not use it up',
    access: 'account',
    returns: linkSchema,
  })
  describeLink(@Body({ schema: linkSecretSchema }) body: LinkSecret): Promise<LinkView> {
    return this.accounts.describeLink(body);
  }

  @Post('redeem')
  @Route({ summary: 'Set a password with a link', access: 'account', returns: userSchema })
  async redeemLink(@Body({ schema: redeemSchema }) body: Redeem): Promise<UserView> {
    return presentUser(await this.accounts.redeem(body));
  }

  @Post('password')
  @Route({ summary: 'Change your password', access: 'user', returns: noticeSchema })
  changePassword(
    @Caller() caller: User,
    @Body({ schema: passwordChangeSchema }) body: PasswordChange,
    @Req() request: AuthenticatedRequest,
  ): Promise<Notice> {
    return this.accounts.changePassword(caller, body, request);
  }
}
