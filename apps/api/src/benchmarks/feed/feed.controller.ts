import type { Config } from '@holdout/backend';
import { Controller, Get, Inject, Param, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { siteUrl } from '../../platform/access/cookies.js';
import { Route } from '../../platform/access/route.js';
import { CONFIG } from '../../platform/http/injection.js';
import { FeedService } from './feed.service.js';

@Controller('api/v1/benchmarks/:slug')
export class FeedController {
  constructor(
    private readonly feeds: FeedService,
    @Inject(CONFIG) private readonly config: Config,
  ) {}

  /** It has an ETag and no Last-Modified, since hiding an entry changes the feed and none of its times. */
  @Get('feed.atom')
  @Route({
    summary: "A public benchmark's news and new leaders, as an Atom feed",
    access: 'public',
    returns: ['application/atom+xml'],
  })
  async getFeed(
    @Param('slug') slug: string,
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<string> {
    const feed = await this.feeds.feed(slug, siteUrl(this.config, request));
    reply.type('application/atom+xml; charset=utf-8').header('cache-control', 'no-cache');
    return feed;
  }
}
