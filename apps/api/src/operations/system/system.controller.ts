import { Controller, Get } from '@nestjs/common';
import { Route } from '../../platform/access/route.js';
import { systemHealthSchema, type SystemHealth } from './system.schemas.js';
import { SystemService } from './system.service.js';

@Controller('api/v1/system')
export class SystemController {
  constructor(private readonly system: SystemService) {}

  @Get()
  @Route({ summary: 'The queue and the workers', access: 'admin', returns: systemHealthSchema })
  getSystem(): Promise<SystemHealth> {
    return this.system.health();
  }
}
