import type { User } from '@holdout/backend';
import { Controller, Delete, Get, Param, Put } from '@nestjs/common';
import { Caller } from '../../platform/access/access.js';
import { Route } from '../../platform/access/route.js';
import {
  organiserListSchema,
  participantListSchema,
  type OrganiserList,
  type ParticipantList,
} from './roles.schemas.js';
import { RolesService } from './roles.service.js';

@Controller('api/v1/benchmarks/:slug')
export class RolesController {
  constructor(private readonly roles: RolesService) {}

  @Get('organisers')
  @Route({ summary: "A benchmark's organisers", access: 'organiser', returns: organiserListSchema })
  async listOrganisers(
    @Caller() caller: User,
    @Param('slug') slug: string,
  ): Promise<OrganiserList> {
    return { organisers: await this.roles.list('organiser', caller, slug) };
  }

  @Put('organisers/:user')
  @Route({
    summary: 'Make a user, named by id or address, an organiser',
    access: 'admin',
    returns: organiserListSchema,
  })
  async addOrganiser(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Param('user') user: string,
  ): Promise<OrganiserList> {
    return { organisers: await this.roles.set('organiser', 'added', caller, slug, user) };
  }

  @Delete('organisers/:user')
  @Route({ summary: 'Undo that', access: 'admin', returns: organiserListSchema })
  async removeOrganiser(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Param('user') user: string,
  ): Promise<OrganiserList> {
    return { organisers: await this.roles.set('organiser', 'removed', caller, slug, user) };
  }

  @Get('participants')
  @Route({
    summary: "A benchmark's invited participants",
    access: 'organiser',
    returns: participantListSchema,
  })
  async listParticipants(
    @Caller() caller: User,
    @Param('slug') slug: string,
  ): Promise<ParticipantList> {
    return { participants: await this.roles.list('participant', caller, slug) };
  }

  @Put('participants/:user')
  @Route({
    summary: 'Invite a user, named by id or address',
    access: 'organiser',
    returns: participantListSchema,
  })
  async addParticipant(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Param('user') user: string,
  ): Promise<ParticipantList> {
    return { participants: await this.roles.set('participant', 'added', caller, slug, user) };
  }

  @Delete('participants/:user')
  @Route({ summary: 'Undo that', access: 'organiser', returns: participantListSchema })
  async removeParticipant(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Param('user') user: string,
  ): Promise<ParticipantList> {
    return { participants: await this.roles.set('participant', 'removed', caller, slug, user) };
  }
}
