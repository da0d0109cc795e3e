import { Controller, Get, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Route } from '../../platform/access/route.js';
import { OidcService } from './oidc.service.js';

@Controller('api/v1/auth/oidc')
export class OidcController {
  constructor(private readonly oidc: OidcService) {}

  @Get()
  @Route({
    summary: 'Send a browser to the identity provider',
    access: 'account',
    status: 302,
    returns: [],
  })
  async beginOidc(@Res() reply: FastifyReply): Promise<void> {
    await reply.redirect(await this.oidc.begin(reply));
  }

  @Get('callback')
  @Route({
    summary: 'Take a browser back from it, and set the cookie',
    access: 'account',
    status: 302,
    returns: [],
  })
  async finishOidc(@Res() reply: FastifyReply): Promise<void> {
    await this.oidc.finish(reply);
    await reply.redirect('/');
  }
}
