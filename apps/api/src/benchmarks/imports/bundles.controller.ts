import type { User } from '@holdout/backend';
import { Controller, Get, Param, Post, Query, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Caller } from '../../platform/access/access.js';
import { MultipartBody, Route } from '../../platform/access/route.js';
import { waitQuery, type WaitQuery } from '../../platform/http/schemas.js';
import { bundleFields, bundleQuery, bundleSchema } from './bundles.schemas.js';
import type { BundleQuery, BundleView } from './bundles.schemas.js';
import { BundlesService } from './bundles.service.js';

@Controller('api/v1/bundles')
export class BundlesController {
  constructor(private readonly bundles: BundlesService) {}

  @Post()
  @Route({
    summary: 'Convert a Codabench, CodaLab or EvalAI bundle into a definition and files to push',
    access: 'user',
    status: 202,
    returns: bundleSchema,
  })
  @MultipartBody(bundleFields, "The bundle's zip.")
  convertBundle(
    @Caller() caller: User,
    @Query({ schema: bundleQuery }) { slug = '' }: BundleQuery,
    @Req() request: FastifyRequest,
  ): Promise<BundleView> {
    return this.bundles.convert(caller, slug, request);
  }

  @Get(':id')
  @Route({
    summary: 'What a bundle that you sent in the last day was converted into',
    access: 'user',
    returns: bundleSchema,
  })
  getBundle(
    @Caller() caller: User,
    @Param('id') id: string,
    @Query({ schema: waitQuery }) { wait }: WaitQuery,
    @Req() request: FastifyRequest,
  ): Promise<BundleView> {
    return this.bundles.get(caller, id, wait, request);
  }
}
