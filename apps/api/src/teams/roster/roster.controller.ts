import type { User } from '@holdout/backend';
import { Controller, Post, Query, Req } from '@nestjs/common';
import { ApiBody, ApiConsumes } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Caller } from '../../platform/access/access.js';
import { Route } from '../../platform/access/route.js';
import { UsersService } from '../../identity/users/users.service.js';
import {
  reissuedSchema,
  reissueQuery,
  rosterQuery,
  rosterResultSchema,
  type Reissued,
  type ReissueQuery,
  type RosterQuery,
  type RosterResult,
} from './roster.schemas.js';
import { RosterService } from './roster.service.js';

@Controller('api/v1/rosters')
export class RosterController {
  constructor(
    private readonly roster: RosterService,
    private readonly users: UsersService,
  ) {}

  @Post()
  @Route({
    summary: 'Make users, teams and invitations from a table of email, name and team',
    access: 'admin',
    returns: rosterResultSchema,
  })
  @ApiConsumes('text/csv')
  @ApiBody({ schema: { type: 'string', format: 'binary' } })
  importRoster(
    @Caller() caller: User,
    @Query({ schema: rosterQuery }) { benchmark }: RosterQuery,
    @Req() request: FastifyRequest,
  ): Promise<RosterResult> {
    return this.roster.import(caller, request.body, benchmark, this.users.delivery(request));
  }

  @Post('invitations')
  @Route({
    summary: 'Replace the invitations of those on a roster who have not used their account',
    access: 'admin',
    returns: reissuedSchema,
  })
  @ApiConsumes('text/csv')
  @ApiBody({ schema: { type: 'string', format: 'binary' } })
  reissueInvitations(
    @Caller() caller: User,
    @Query({ schema: reissueQuery }) { handOver }: ReissueQuery,
    @Req() request: FastifyRequest,
  ): Promise<Reissued> {
    const delivery = this.users.delivery(request, handOver === 'true');
    return this.roster.reissue(caller, request.body, delivery);
  }
}
