import type { Readable } from 'node:stream';
import type { Log, User } from '@holdout/backend';
import { Controller, Get, Inject, Param, Post, Query, Req, Res } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Caller } from '../platform/access/access.js';
import { MultipartBody, Route } from '../platform/access/route.js';
import { LOG } from '../platform/http/injection.js';
import { longJsonBody } from '../platform/http/long-json.js';
import { boardQuery, type BoardQuery } from '../platform/http/schemas.js';
import { programLogSchema, type ProgramLogView } from '../benchmarks/results/program-logs.js';
import { IntakeService } from './intake.service.js';
import {
  allTracksQuery,
  programLogQuery,
  quotaLeftSchema,
  submissionListQuery,
  submissionListSchema,
  submissionQuery,
  submissionSchema,
  submitFields,
  submitQuery,
  trackSubmissionsSchema,
  type AllTracksQuery,
  type ProgramLogQuery,
  type QuotaLeft,
  type SubmissionListQuery,
  type SubmissionQuery,
  type SubmissionView,
  type SubmitQuery,
  type TrackSubmissions,
} from './submissions.schemas.js';
import { SubmissionsService } from './submissions.service.js';

const MORE_PARTS =
  'Answers to the benchmark’s `fields` go in text parts named `field.NAME`, and the column to read for one task in `column.TASK`.';
const IDEMPOTENCY_KEY = {
  name: 'Idempotency-Key',
  required: false,
  description: 'Sending the same submission again with the same key returns the first.',
};

@Controller('api/v1')
export class SubmissionsController {
  constructor(
    private readonly intake: IntakeService,
    private readonly submissions: SubmissionsService,
    @Inject(LOG) private readonly log: Log,
  ) {}

  @Post('benchmarks/:slug/submissions')
  @Route({ summary: 'Submit predictions', access: 'user', status: 202, returns: submissionSchema })
  @MultipartBody(
    submitFields,
    `An archive of all seeds, one archive for each seed, or one file. ${MORE_PARTS}`,
  )
  @ApiHeader(IDEMPOTENCY_KEY)
  async submit(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Query({ schema: submitQuery }) query: SubmitQuery,
    @Req() request: FastifyRequest,
  ): Promise<SubmissionView> {
    return this.submissions.get(await this.intake.submit(caller, slug, query, request), caller);
  }

  @Post('benchmarks/:slug/submissions/all-tracks')
  @Route({
    summary: 'Submit predictions to each track whose tasks the files name',
    access: 'user',
    status: 202,
    returns: trackSubmissionsSchema,
  })
  @MultipartBody(
    submitFields,
    `Archives or files, in which each path names its task. ${MORE_PARTS}`,
  )
  @ApiHeader(IDEMPOTENCY_KEY)
  async submitToAllTracks(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Query({ schema: allTracksQuery }) query: AllTracksQuery,
    @Req() request: FastifyRequest,
  ): Promise<TrackSubmissions> {
    const { entryIds, ...rest } = await this.intake.submitToAllTracks(caller, slug, query, request);
    const submissions = await this.submissions.getAllWhenFinal(
      entryIds,
      caller,
      query.wait,
      request,
    );
    return { submissions, ...rest };
  }

  @Get('benchmarks/:slug/submissions')
  @Route({
    summary: "Your team's submissions, or as organiser everyone's",
    access: 'user',
    returns: submissionListSchema,
  })
  async listSubmissions(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Query({ schema: submissionListQuery }) query: SubmissionListQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<string | Readable> {
    return longJsonBody(reply, this.log, await this.submissions.list(caller, slug, query));
  }

  @Get('benchmarks/:slug/quota')
  @Route({
    summary: 'How many submissions your team has left, and until when',
    access: 'user',
    returns: quotaLeftSchema,
  })
  getQuota(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Query({ schema: boardQuery }) query: BoardQuery,
  ): Promise<QuotaLeft> {
    return this.submissions.quota(caller, slug, query);
  }

  @Get('submissions/:id')
  @Route({
    summary:
      "A submission's status and result. Until it is on the board, it needs its team's token",
    access: 'public',
    returns: submissionSchema,
  })
  getSubmission(
    @Caller() caller: User | undefined,
    @Param('id') id: string,
    @Query({ schema: submissionQuery }) query: SubmissionQuery,
    @Req() request: FastifyRequest,
  ): Promise<SubmissionView> {
    return this.submissions.getWhenFinal(id, caller, query, request);
  }

  @Get('submissions/:id/program-log')
  @Route({
    summary: 'As its organiser, read what the scoring program printed. Each look is logged',
    access: 'user',
    returns: programLogSchema,
  })
  getProgramLog(
    @Caller() caller: User,
    @Param('id') id: string,
    @Query({ schema: programLogQuery }) { version }: ProgramLogQuery,
  ): Promise<ProgramLogView> {
    return this.submissions.programLog(id, caller, version);
  }
}
