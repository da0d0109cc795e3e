import type { User } from '@holdout/backend';
import {
  Body,
  Controller,
  Get,
  Param,
  Post,
  Put,
  Query,
  Req,
  type StreamableFile,
} from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Caller } from '../platform/access/access.js';
import { attachment } from '../platform/http/attachment.js';
import { Route } from '../platform/access/route.js';
import { versionParam, phaseQuery, type PhaseQuery } from '../platform/http/schemas.js';
import { LeakageActionsService } from './leakage-actions.service.js';
import {
  cleaningSchema,
  flagsQuery,
  leakageSchema,
  matchesQuery,
  matchPageSchema,
  publicLeakageSchema,
  publishingSchema,
  scanSchema,
  stateQuery,
  type CleaningRequest,
  type FlagsQuery,
  type Leakage,
  type MatchesQuery,
  type MatchPage,
  type PublicLeakage,
  type Publishing,
  type Scan,
  type StateQuery,
} from './leakage.schemas.js';
import { LeakageService } from './leakage.service.js';

const OF_VERSION = 'versions/:version/leakage';
const TSV = 'text/tab-separated-values';

@Controller('api/v1/benchmarks/:slug')
export class LeakageController {
  constructor(
    private readonly leakage: LeakageService,
    private readonly actions: LeakageActionsService,
  ) {}

  @Get('leakage')
  @Route({
    summary: "The counts of the live test set's leakage audit, if they are published",
    access: 'public',
    returns: publicLeakageSchema,
  })
  getPublishedLeakage(
    @Param('slug') slug: string,
    @Query({ schema: phaseQuery }) query: PhaseQuery,
  ): Promise<PublicLeakage> {
    return this.leakage.published(slug, query);
  }

  @Get(OF_VERSION)
  @Route({ summary: "A version's leakage audit", access: 'organiser', returns: leakageSchema })
  getLeakage(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Param('version', { schema: versionParam }) version: number,
    @Query({ schema: stateQuery }) query: StateQuery,
    @Req() request: FastifyRequest,
  ): Promise<Leakage> {
    return this.leakage.state(caller, { slug, version, ...query }, request);
  }

  @Post(OF_VERSION)
  @Route({
    summary: 'Audit a version for leakage, with the files that it was last pushed with',
    access: 'organiser',
    status: 202,
    returns: leakageSchema,
  })
  auditLeakage(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Param('version', { schema: versionParam }) version: number,
    @Query({ schema: phaseQuery }) query: PhaseQuery,
    @Req() request: FastifyRequest,
  ): Promise<Leakage> {
    return this.actions.run(caller, { slug, version, ...query }, request.id);
  }

  @Get(`${OF_VERSION}/matches`)
  @Route({
    summary: "One list of a task's matches, side by side",
    access: 'organiser',
    returns: matchPageSchema,
  })
  listLeakageMatches(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Param('version', { schema: versionParam }) version: number,
    @Query({ schema: matchesQuery }) query: MatchesQuery,
  ): Promise<MatchPage> {
    return this.leakage.matches(caller, { slug, version, ...query });
  }

  @Get(`${OF_VERSION}/flags.tsv`)
  @Route({
    summary: 'The flagged examples, as task, id and reason',
    access: 'organiser',
    returns: [TSV],
  })
  async exportLeakageFlags(
    @Param('slug') slug: string,
    @Param('version', { schema: versionParam }) version: number,
    @Query({ schema: flagsQuery }) query: FlagsQuery,
  ): Promise<StreamableFile> {
    const table = await this.leakage.flags({ slug, version, ...query });
    return attachment(table, `${slug}-${version}-flags.tsv`, TSV);
  }

  @Put(`${OF_VERSION}/scans`)
  @Route({
    summary: 'Record what the scan of a corpus flagged',
    access: 'organiser',
    returns: leakageSchema,
  })
  recordCorpusScan(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Param('version', { schema: versionParam }) version: number,
    @Query({ schema: phaseQuery }) query: PhaseQuery,
    @Body({ schema: scanSchema }) scan: Scan,
  ): Promise<Leakage> {
    return this.actions.recordScan(caller, { slug, version, ...query }, scan);
  }

  @Put(`${OF_VERSION}/published`)
  @Route({
    summary: 'Show or hide the counts in public. A new audit or scan hides them again',
    access: 'organiser',
    returns: leakageSchema,
  })
  publishLeakage(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Param('version', { schema: versionParam }) version: number,
    @Query({ schema: phaseQuery }) query: PhaseQuery,
    @Body({ schema: publishingSchema }) { published }: Publishing,
  ): Promise<Leakage> {
    return this.actions.publish(caller, { slug, version, ...query }, published);
  }

  @Post(`${OF_VERSION}/clean`)
  @Route({
    summary: 'Derive a version that leaves the flagged examples out. Only a switch makes it live',
    access: 'organiser',
    status: 202,
    returns: leakageSchema,
  })
  deriveCleanVersion(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Param('version', { schema: versionParam }) version: number,
    @Query({ schema: phaseQuery }) query: PhaseQuery,
    @Body({ schema: cleaningSchema }) { reasons }: CleaningRequest,
    @Req() request: FastifyRequest,
  ): Promise<Leakage> {
    return this.actions.clean(caller, { slug, version, ...query }, reasons, request.id);
  }
}
