import type { User } from '@holdout/backend';
import { Body, Controller, Delete, Get, Param, Post, Put, Query } from '@nestjs/common';
import { Caller, Requesting, type Requester } from '../../platform/access/access.js';
import { AsksFirst, Route } from '../../platform/access/route.js';
import { phaseQuery, type PhaseQuery } from '../../platform/http/schemas.js';
import {
  extensionSchema,
  grantSchema,
  mergeSchema,
  teamDetailsSchema,
  teamListSchema,
  teamsQuery,
  type ExtensionView,
  type Grant,
  type Merge,
  type TeamDetails,
  type TeamList,
  type TeamsQuery,
} from './teams.schemas.js';
import { TeamsService } from './teams.service.js';

@Controller('api/v1/benchmarks/:slug/teams')
export class TeamsController {
  constructor(private readonly teams: TeamsService) {}

  @Get()
  @Route({
    summary: 'The teams, with their real names and members',
    access: 'organiser',
    returns: teamListSchema,
  })
  listTeams(
    @Param('slug') slug: string,
    @Query({ schema: teamsQuery }) query: TeamsQuery,
  ): Promise<TeamList> {
    return this.teams.list(slug, query);
  }

  @Post(':team/merge')
  @Route({ summary: 'Merge a team into another', access: 'organiser', returns: teamDetailsSchema })
  @AsksFirst()
  mergeTeam(
    @Requesting() requester: Requester,
    @Param('slug') slug: string,
    @Param('team') team: string,
    @Body({ schema: mergeSchema }) body: Merge,
  ): Promise<TeamDetails> {
    return this.teams.merge(requester, slug, team, body);
  }

  @Put(':team/extension')
  @Route({
    summary: 'Give one team extra quota or a later deadline',
    access: 'organiser',
    returns: extensionSchema,
  })
  @AsksFirst()
  extendTeam(
    @Requesting() requester: Requester,
    @Param('slug') slug: string,
    @Param('team') team: string,
    @Query({ schema: phaseQuery }) query: PhaseQuery,
    @Body({ schema: grantSchema }) grant: Grant,
  ): Promise<ExtensionView> {
    return this.teams.extend(requester, slug, team, query, grant);
  }

  @Delete(':team/members/:user')
  @Route({
    summary: 'Take a member out of a team',
    access: 'organiser',
    returns: teamDetailsSchema,
  })
  removeMember(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Param('team') team: string,
    @Param('user') user: string,
  ): Promise<TeamDetails> {
    return this.teams.remove(caller, slug, team, user);
  }
}
