import type { User } from '@holdout/backend';
import { Body, Controller, Get, Patch, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Caller } from '../../platform/access/access.js';
import { Route } from '../../platform/access/route.js';
import { noticeSchema, type Notice } from '../../platform/http/schemas.js';
import { userSchema, type UserView } from '../users/users.schemas.js';
import {
  ownSettingsSchema,
  unsubscribeQuery,
  type OwnSettings,
  type UnsubscribeQuery,
} from './news-mail.schemas.js';
import { NewsMailService } from './news-mail.service.js';

@Controller('api/v1')
export class NewsMailController {
  constructor(private readonly newsMail: NewsMailService) {}

  @Patch('me')
  @Route({ summary: 'Turn your news by mail on or off', access: 'user', returns: userSchema })
  changeMe(
    @Caller() caller: User,
    @Body({ schema: ownSettingsSchema }) settings: OwnSettings,
  ): Promise<UserView> {
    return this.newsMail.set(caller, settings);
  }

  @Post('unsubscribe')
  @Route({
    summary: 'Turn off news by mail with the key in a mail, as RFC 8058 has it',
    access: 'account',
    returns: noticeSchema,
  })
  unsubscribe(@Query({ schema: unsubscribeQuery }) { key }: UnsubscribeQuery): Promise<Notice> {
    return this.newsMail.unsubscribe(key);
  }

  @Get('unsubscribe')
  @Route({
    summary: 'Send a browser to the page that asks first. It changes nothing',
    access: 'account',
    status: 302,
    returns: [],
  })
  async offerToUnsubscribe(
    @Query({ schema: unsubscribeQuery }) { key }: UnsubscribeQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    await reply.redirect(`/unsubscribe#${encodeURIComponent(key)}`);
  }
}
