import { Controller, Get, Param, Post, Query, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Requesting, type Requester } from '../../platform/access/access.js';
import { AsksFirst, Route } from '../../platform/access/route.js';
import { waitQuery, type WaitQuery } from '../../platform/http/schemas.js';
import { revealQuery, revealSchema, type RevealQuery, type RevealView } from './reveals.schemas.js';
import { RevealsService } from './reveals.service.js';

@Controller('api/v1/benchmarks/:slug/reveals')
export class RevealsController {
  constructor(private readonly reveals: RevealsService) {}

  @Post()
  @Route({
    summary: "Release a phase's sealed scores",
    access: 'organiser',
    status: 202,
    returns: revealSchema,
  })
  @AsksFirst()
  reveal(
    @Requesting() requester: Requester,
    @Param('slug') slug: string,
    @Query({ schema: revealQuery }) query: RevealQuery,
    @Req() request: FastifyRequest,
  ): Promise<RevealView> {
    return this.reveals.request(requester, slug, query, request.id);
  }

  @Get(':id')
  @Route({ summary: 'Whether a reveal is done', access: 'organiser', returns: revealSchema })
  getReveal(
    @Param('slug') slug: string,
    @Param('id') id: string,
    @Query({ schema: waitQuery }) { wait }: WaitQuery,
    @Req() request: FastifyRequest,
  ): Promise<RevealView> {
    return this.reveals.get(slug, id, wait, request);
  }
}
