import type { User } from '@holdout/backend';
import { Controller, Get, Param, Post, Query, Req } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Caller } from '../auth/access.js';
import { MultipartBody, Route } from '../http/route.js';
import { boardQuery, type BoardQuery } from '../http/schemas.js';
import { IntakeService } from './intake.service.js';
import {
  quotaLeftSchema,
  submissionListQuery,
  submissionListSchema,
  submissionQuery,
  submissionSchema,
  submitFields,
  submitQuery,
  type QuotaLeft,
  type SubmissionList,
  type SubmissionListQuery,
  type SubmissionQuery,
  type SubmissionView,
  type SubmitQuery,
} from './submissions.schemas.js';
import { SubmissionsService } from './submissions.service.js';

@Controller('api/v1')
export class SubmissionsController {
  constructor(
    private readonly intake: IntakeService,
    private readonly submissions: SubmissionsService,
  ) {}

  @Post('benchmarks/:slug/submissions')
  @Route({ summary: 'Submit predictions', access: 'user', status: 202, returns: submissionSchema })
  @MultipartBody(submitFields, 'An archive of all seeds, one archive for each seed, or one file.')
  @ApiHeader({
    name: 'Idempotency-Key',
    required: false,
    description: 'Sending the same submission again with the same key returns the first.',
  })
  async submit(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Query({ schema: submitQuery }) query: SubmitQuery,
    @Req() request: FastifyRequest,
  ): Promise<SubmissionView> {
    return this.submissions.get(await this.intake.submit(caller, slug, query, request), caller);
  }

  @Get('benchmarks/:slug/submissions')
  @Route({
    summary: "Your team's submissions, or as organiser everyone's",
    access: 'user',
    returns: submissionListSchema,
  })
  listSubmissions(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Query({ schema: submissionListQuery }) query: SubmissionListQuery,
  ): Promise<SubmissionList> {
    return this.submissions.list(caller, slug, query);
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
}
