import type { User } from '@holdout/backend';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { Caller } from '../../platform/access/access.js';
import { Route } from '../../platform/access/route.js';
import {
  checkQuery,
  definitionCheckSchema,
  definitionSourceSchema,
  presetListSchema,
  type CheckQuery,
  type DefinitionCheck,
  type DefinitionSource,
  type PresetList,
} from './definitions.schemas.js';
import { DefinitionsService } from './definitions.service.js';

@Controller('api/v1')
export class DefinitionsController {
  constructor(private readonly definitions: DefinitionsService) {}

  @Get('presets')
  @Route({ summary: 'Definitions to start from', access: 'public', returns: presetListSchema })
  listPresets(): PresetList {
    return this.definitions.presets();
  }

  @Post('definitions/check')
  @Route({
    summary: 'Check a definition, and list the files that a push of it needs',
    access: 'user',
    returns: definitionCheckSchema,
  })
  checkDefinition(
    @Caller() caller: User,
    @Body({ schema: definitionSourceSchema }) { definition }: DefinitionSource,
    @Query({ schema: checkQuery }) { bundle }: CheckQuery,
  ): Promise<DefinitionCheck> {
    return this.definitions.check(caller, definition, bundle);
  }

  @Get('benchmarks/:slug/definition')
  @Route({
    summary: 'The definition of the last successful push',
    access: 'organiser',
    returns: definitionSourceSchema,
  })
  getDefinition(@Param('slug') slug: string): Promise<DefinitionSource> {
    return this.definitions.source(slug);
  }
}
