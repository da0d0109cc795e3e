import type { User } from '@holdout/backend';
import { Controller, Get, Param, Post, Query } from '@nestjs/common';
import { Caller, Requesting, type Requester } from '../../platform/access/access.js';
import { AsksFirst, Route } from '../../platform/access/route.js';
import { phaseQuery, versionParam, type PhaseQuery } from '../../platform/http/schemas.js';
import {
  previewQuery,
  previewSchema,
  versionListSchema,
  type Preview,
  type PreviewQuery,
  type VersionList,
} from './versions.schemas.js';
import { VersionsService } from './versions.service.js';

@Controller('api/v1/benchmarks/:slug/versions')
export class VersionsController {
  constructor(private readonly versions: VersionsService) {}

  @Get()
  @Route({
    summary: "The versions of a phase's test set, and how far rescoring is",
    access: 'organiser',
    returns: versionListSchema,
  })
  listVersions(
    @Param('slug') slug: string,
    @Query({ schema: phaseQuery }) query: PhaseQuery,
  ): Promise<VersionList> {
    return this.versions.list(slug, query);
  }

  @Get(':version/preview')
  @Route({
    summary: 'What a switch to a version would change',
    access: 'organiser',
    returns: previewSchema,
  })
  previewVersion(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Param('version', { schema: versionParam }) version: number,
    @Query({ schema: previewQuery }) query: PreviewQuery,
  ): Promise<Preview> {
    return this.versions.preview(caller, slug, version, query);
  }

  @Post(':version/switch')
  @Route({
    summary: 'Make a version the live one',
    access: 'organiser',
    returns: versionListSchema,
  })
  @AsksFirst()
  switchVersion(
    @Requesting() requester: Requester,
    @Param('slug') slug: string,
    @Param('version', { schema: versionParam }) version: number,
    @Query({ schema: phaseQuery }) query: PhaseQuery,
  ): Promise<VersionList> {
    return this.versions.switch(requester, slug, version, query);
  }
}
