import type { User } from '@holdout/backend';
import { Body, Controller, Get, Param, Patch, Post } from '@nestjs/common';
import { Caller, Requesting, type Requester } from '../../platform/access/access.js';
import { AsksFirst, Route } from '../../platform/access/route.js';
import { OwnTeamService } from './own-team.service.js';
import {
  joinSchema,
  ownTeamSchema,
  teamChangeSchema,
  teamCodeSchema,
  type Join,
  type OwnTeam,
  type TeamChange,
  type TeamCode,
} from './teams.schemas.js';

@Controller('api/v1/benchmarks/:slug/team')
export class OwnTeamController {
  constructor(private readonly team: OwnTeamService) {}

  @Get()
  @Route({ summary: 'Your team', access: 'user', returns: ownTeamSchema })
  getOwnTeam(@Caller() caller: User, @Param('slug') slug: string): Promise<OwnTeam> {
    return this.team.get(caller, slug);
  }

  @Patch()
  @Route({ summary: 'Name your team, or give it an alias', access: 'user', returns: ownTeamSchema })
  @AsksFirst()
  changeOwnTeam(
    @Requesting() requester: Requester,
    @Param('slug') slug: string,
    @Body({ schema: teamChangeSchema }) change: TeamChange,
  ): Promise<OwnTeam> {
    return this.team.change(requester, slug, change);
  }

  @Post('code')
  @Route({
    summary: 'Make a code with which others join your team',
    access: 'user',
    status: 201,
    returns: teamCodeSchema,
  })
  createTeamCode(@Caller() caller: User, @Param('slug') slug: string): Promise<TeamCode> {
    return this.team.invite(caller, slug);
  }

  @Post('join')
  @Route({
    summary: 'Join a team. If you were alone, your entries come along',
    access: 'user',
    returns: ownTeamSchema,
  })
  @AsksFirst()
  joinTeam(
    @Requesting() requester: Requester,
    @Param('slug') slug: string,
    @Body({ schema: joinSchema }) body: Join,
  ): Promise<OwnTeam> {
    return this.team.join(requester, slug, body);
  }

  @Post('leave')
  @Route({
    summary: 'Leave your team, which keeps its entries',
    access: 'user',
    returns: ownTeamSchema,
  })
  leaveTeam(@Caller() caller: User, @Param('slug') slug: string): Promise<OwnTeam> {
    return this.team.leave(caller, slug);
  }
}
