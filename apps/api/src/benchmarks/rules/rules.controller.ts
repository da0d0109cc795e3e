import type { User } from '@holdout/backend';
import { Body, Controller, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { Caller, Requesting, type Requester } from '../../platform/access/access.js';
import { AsksFirst, Route } from '../../platform/access/route.js';
import { pageQuery, type PageQuery } from '../../platform/http/schemas.js';
import {
  acceptanceListSchema,
  acceptSchema,
  rulesChangeSchema,
  rulesSchema,
  type Accept,
  type AcceptanceList,
  type Rules,
  type RulesChange,
} from './rules.schemas.js';
import { RulesService } from './rules.service.js';

@Controller('api/v1/benchmarks/:slug')
export class RulesController {
  constructor(private readonly rules: RulesService) {}

  @Get('rules')
  @Route({ summary: 'The rules for teams, and the terms', access: 'public', returns: rulesSchema })
  getRules(@Caller() caller: User | undefined, @Param('slug') slug: string): Promise<Rules> {
    return this.rules.get(caller, slug);
  }

  @Patch('rules')
  @Route({
    summary: 'Change the rules. New terms must be accepted anew',
    access: 'organiser',
    returns: rulesSchema,
  })
  @AsksFirst()
  changeRules(
    @Requesting() requester: Requester,
    @Param('slug') slug: string,
    @Body({ schema: rulesChangeSchema }) change: RulesChange,
  ): Promise<Rules> {
    return this.rules.change(requester, slug, change);
  }

  @Post('acceptances')
  @Route({ summary: 'Accept the terms', access: 'user', returns: rulesSchema })
  acceptTerms(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Body({ schema: acceptSchema }) body: Accept,
  ): Promise<Rules> {
    return this.rules.accept(caller, slug, body);
  }

  @Get('acceptances')
  @Route({
    summary: 'Who accepted which terms, and when',
    access: 'organiser',
    returns: acceptanceListSchema,
  })
  listAcceptances(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Query({ schema: pageQuery }) page: PageQuery,
  ): Promise<AcceptanceList> {
    return this.rules.acceptances(caller, slug, page);
  }
}
