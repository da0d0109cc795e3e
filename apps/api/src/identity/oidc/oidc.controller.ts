import type { Log } from '@holdout/backend';
import { Body, Controller, Get, Inject, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Route } from '../../platform/access/route.js';
import { ApiError } from '../../platform/http/api-error.js';
import { LOG } from '../../platform/http/injection.js';
import { linkSecretSchema, type LinkSecret } from '../auth/auth.schemas.js';
import {
  applicantSchema,
  beginQuery,
  redirectionSchema,
  type Applicant,
  type BeginQuery,
  type Redirection,
} from './oidc.schemas.js';
import { OidcService } from './oidc.service.js';

/** Their cause may be the site's settings, so the operator must be able to read it. */
const LOGGED = ['oidc-failed', 'provider-unavailable'];

@Controller('api/v1/auth/oidc')
export class OidcController {
  constructor(
    private readonly oidc: OidcService,
    @Inject(LOG) private readonly log: Log,
  ) {}

  @Get()
  @Route({
    summary: 'Send a browser to the identity provider',
    access: 'account',
    status: 302,
    returns: [],
  })
  beginOidc(
    @Query({ schema: beginQuery }) query: BeginQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.redirect(reply, async () => (await this.oidc.begin(query, reply)).url);
  }

  @Post('sign-up')
  @Route({
    summary: 'The same, with an address of your own, where the provider verifies none',
    access: 'account',
    returns: redirectionSchema,
  })
  signUpByOidc(
    @Body({ schema: applicantSchema }) applicant: Applicant,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Redirection> {
    return this.oidc.begin({ applicant }, reply);
  }

  @Post('redeem')
  @Route({
    summary: "The same, to link your identity there to a link's account",
    access: 'account',
    returns: redirectionSchema,
  })
  redeemLinkByOidc(
    @Body({ schema: linkSecretSchema }) link: LinkSecret,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Redirection> {
    return this.oidc.begin({ link, next: '/account' }, reply);
  }

  @Get('callback')
  @Route({
    summary: 'Take a browser back from it, and set the cookie',
    access: 'account',
    status: 302,
    returns: [],
  })
  finishOidc(@Res() reply: FastifyReply): Promise<void> {
    return this.redirect(reply, async () => {
      const next = await this.oidc.finish(reply);
      // That page follows `next` only within the site.
      return next ? `/sign-in?${new URLSearchParams({ next }).toString()}` : '/';
    });
  }

  /** A person who is refused gets a page that says what to do. A program gets the problem document. */
  private async redirect(reply: FastifyReply, step: () => Promise<string>): Promise<void> {
    const url = await step().catch((error: unknown) => {
      if (!(error instanceof ApiError)) throw error;
      if (LOGGED.includes(error.code))
        this.log.warn({ detail: error.message }, 'OpenID Connect failed');
      if (!reply.request.headers.accept?.includes('text/html')) throw error;
      return `/provider?outcome=${error.code}`;
    });
    await reply.redirect(url);
  }
}
