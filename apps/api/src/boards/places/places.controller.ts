import type { User } from '@holdout/backend';
import { Controller, Get, Header, Param, Query, StreamableFile } from '@nestjs/common';
import { Caller } from '../../platform/access/access.js';
import { Route } from '../../platform/access/route.js';
import { placeQuery, placeSchema, type Place, type PlaceQuery } from './places.schemas.js';
import { PlacesService } from './places.service.js';

@Controller('api/v1/submissions/:id')
export class PlacesController {
  constructor(private readonly places: PlacesService) {}

  @Get('place')
  @Route({ summary: "An entry's rank", access: 'public', returns: placeSchema })
  getPlace(
    @Caller() caller: User | undefined,
    @Param('id') id: string,
    @Query({ schema: placeQuery }) query: PlaceQuery,
  ): Promise<Place> {
    return this.places.place(id, caller, query);
  }

  @Get('badge.svg')
  @Route({
    summary: "A badge with a public entry's score and rank",
    access: 'public',
    returns: ['image/svg+xml'],
  })
  @Header('content-security-policy', "default-src 'none'")
  @Header('cache-control', 'no-cache')
  async getBadge(@Param('id') id: string): Promise<StreamableFile> {
    const svg = Buffer.from(await this.places.badge(id));
    return new StreamableFile(svg, { type: 'image/svg+xml; charset=utf-8' });
  }
}
