import type { User } from '@holdout/backend';
import { Controller, Get, Param, Post, Query, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Caller } from '../../platform/access/access.js';
import { MultipartBody, Route } from '../../platform/access/route.js';
import { waitQuery, type WaitQuery } from '../../platform/http/schemas.js';
import { programLogSchema, type ProgramLogView } from '../results/program-logs.js';
import {
  importSchema,
  pushFields,
  pushQuery,
  type ImportView,
  type PushQuery,
} from './imports.schemas.js';
import { ImportsService } from './imports.service.js';

@Controller('api/v1')
export class ImportsController {
  constructor(private readonly imports: ImportsService) {}

  @Post('benchmarks/:slug/imports')
  @Route({
    summary: 'Create or update a benchmark from its definition and gold files',
    access: 'organiser',
    status: 202,
    returns: importSchema,
  })
  @MultipartBody(
    pushFields,
    'The gold files, downloads, pages, programs and the files of the leakage audit, each named by its path in the definition. A folder goes as a zip.',
    { needsFile: false },
  )
  pushBenchmark(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Query({ schema: pushQuery }) query: PushQuery,
    @Req() request: FastifyRequest,
  ): Promise<ImportView> {
    return this.imports.push(caller, slug, query, request);
  }

  @Post('imports/:id/confirmation')
  @Route({
    summary: 'Push what a dry run of the last day checked, unless another push has come since',
    access: 'user',
    status: 202,
    returns: importSchema,
  })
  confirmImport(
    @Caller() caller: User,
    @Param('id') id: string,
    @Req() request: FastifyRequest,
  ): Promise<ImportView> {
    return this.imports.confirm(caller, id, request);
  }

  @Get('imports/:id')
  @Route({
    summary: "The outcome of a push, for the benchmark's organisers",
    access: 'user',
    returns: importSchema,
  })
  getImport(
    @Caller() caller: User,
    @Param('id') id: string,
    @Query({ schema: waitQuery }) { wait }: WaitQuery,
    @Req() request: FastifyRequest,
  ): Promise<ImportView> {
    return this.imports.get(caller, id, wait, request);
  }

  @Get('imports/:id/program-log')
  @Route({
    summary: "What a push's programs printed on their samples, for organisers. Each look is logged",
    access: 'user',
    returns: programLogSchema,
  })
  getImportProgramLog(@Caller() caller: User, @Param('id') id: string): Promise<ProgramLogView> {
    return this.imports.programLog(caller, id);
  }
}
