import type { User } from '@holdout/backend';
import { Body, Controller, Delete, Get, Param, Post, Put, Query } from '@nestjs/common';
import { Caller } from '../auth/access.js';
import { Route } from '../http/route.js';
import { pageQuery, phaseQuery, type PageQuery, type PhaseQuery } from '../http/schemas.js';
import {
  extensionSchema,
  grantSchema,
  mergeSchema,
  teamDetailsSchema,
  teamListSchema,
  type ExtensionView,
  type Grant,
  type Merge,
  type TeamDetails,
  type TeamList,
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
    @Query({ schema: pageQuery }) page: PageQuery,
  ): Promise<TeamList> {
    return this.teams.list(slug, page);
  }

  @Post(':team/merge')
  @Route({ summary: 'Merge a team into another', access: 'organiser', returns: teamDetailsSchema })
  mergeTeam(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Param('team') team: string,
    @Body({ schema: mergeSchema }) body: Merge,
  ): Promise<TeamDetails> {
    return this.teams.merge(caller, slug, team, body);
  }

  @Put(':team/extension')
  @Route({
    summary: 'Give one team extra quota or a later deadline',
    access: 'organiser',
    returns: extensionSchema,
  })
  extendTeam(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Param('team') team: string,
    @Query({ schema: phaseQuery }) query: PhaseQuery,
    @Body({ schema: grantSchema }) grant: Grant,
  ): Promise<ExtensionView> {
    return this.teams.extend(caller, slug, team, query, grant);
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
