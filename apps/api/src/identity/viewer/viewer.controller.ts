import type { User } from '@holdout/backend';
import { Controller, Get } from '@nestjs/common';
import { Caller } from '../../platform/access/access.js';
import { Route } from '../../platform/access/route.js';
import { viewerSchema, type Viewer } from './viewer.schemas.js';
import { ViewerService } from './viewer.service.js';

@Controller('api/v1/viewer')
export class ViewerController {
  constructor(private readonly viewer: ViewerService) {}

  @Get()
  @Route({
    summary: 'Who is signed in, if anyone, and their benchmarks',
    access: 'account',
    returns: viewerSchema,
  })
  getViewer(@Caller() caller: User | undefined): Promise<Viewer> {
    return this.viewer.describe(caller);
  }
}
