import type { User } from '@holdout/backend';
import { Controller, Delete, Get, Param, Put } from '@nestjs/common';
import { Caller } from '../auth/access.js';
import { Route } from '../http/route.js';
import {
  organiserListSchema,
  OrganisersService,
  type OrganiserList,
} from './organisers.service.js';

@Controller('api/v1/benchmarks/:slug/organisers')
export class OrganisersController {
  constructor(private readonly organisers: OrganisersService) {}

  @Get()
  @Route({ summary: "A benchmark's organisers", access: 'organiser', returns: organiserListSchema })
  listOrganisers(@Param('slug') slug: string): Promise<OrganiserList> {
    return this.organisers.list(slug);
  }

  @Put(':user')
  @Route({
    summary: 'Make a user, named by id or address, an organiser',
    access: 'admin',
    returns: organiserListSchema,
  })
  addOrganiser(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Param('user') user: string,
  ): Promise<OrganiserList> {
    return this.organisers.set(caller, slug, user, true);
  }

  @Delete(':user')
  @Route({ summary: 'Take that role away', access: 'admin', returns: organiserListSchema })
  removeOrganiser(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Param('user') user: string,
  ): Promise<OrganiserList> {
    return this.organisers.set(caller, slug, user, false);
  }
}
