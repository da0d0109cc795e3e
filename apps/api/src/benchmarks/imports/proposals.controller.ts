import type { User } from '@holdout/backend';
import { proposalChoicesSchema, type ProposalChoices } from '@holdout/benchmark';
import { Body, Controller, Get, Param, Post, Query, Req, StreamableFile } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Caller } from '../../platform/access/access.js';
import { MultipartBody, Route } from '../../platform/access/route.js';
import { waitQuery, type WaitQuery } from '../../platform/http/schemas.js';
import { proposalFields, proposalFileQuery, proposalSchema } from './proposals.schemas.js';
import type { ProposalFileQuery, ProposalView } from './proposals.schemas.js';
import { ProposalsService } from './proposals.service.js';

@Controller('api/v1/proposals')
export class ProposalsController {
  constructor(private readonly proposals: ProposalsService) {}

  @Post()
  @Route({
    summary: 'Propose a benchmark from a labelled file',
    access: 'admin',
    status: 202,
    returns: proposalSchema,
  })
  @MultipartBody(proposalFields, "One labelled file, or a data set's files under their paths.")
  createProposal(@Caller() caller: User, @Req() request: FastifyRequest): Promise<ProposalView> {
    return this.proposals.create(caller, request);
  }

  @Post(':id/corrections')
  @Route({
    summary: 'Make a new proposal from the same upload, with other choices',
    access: 'admin',
    status: 202,
    returns: proposalSchema,
  })
  correctProposal(
    @Caller() caller: User,
    @Param('id') id: string,
    @Body({ schema: proposalChoicesSchema }) choices: ProposalChoices,
    @Req() request: FastifyRequest,
  ): Promise<ProposalView> {
    return this.proposals.correct(caller, id, choices, request);
  }

  @Get(':id')
  @Route({
    summary: 'A proposal that you asked for in the last day',
    access: 'admin',
    returns: proposalSchema,
  })
  getProposal(
    @Caller() caller: User,
    @Param('id') id: string,
    @Query({ schema: waitQuery }) { wait }: WaitQuery,
    @Req() request: FastifyRequest,
  ): Promise<ProposalView> {
    return this.proposals.get(caller, id, wait, request);
  }

  @Get(':id/file')
  @Route({
    summary: "A proposal's inputs, sample submission or baseline",
    access: 'admin',
    returns: ['application/octet-stream'],
  })
  getProposalFile(
    @Caller() caller: User,
    @Param('id') id: string,
    @Query({ schema: proposalFileQuery }) { path }: ProposalFileQuery,
  ): Promise<StreamableFile> {
    return this.proposals.file(caller, id, path);
  }
}
