import { Module } from '@nestjs/common';
import { LeakageActionsService } from './leakage-actions.service.js';
import { LeakageController } from './leakage.controller.js';
import { LeakageService } from './leakage.service.js';

/** Leakage audits, corpus scans, and versions without the flagged examples. */
@Module({
  controllers: [LeakageController],
  providers: [LeakageActionsService, LeakageService],
})
export class LeakageModule {}
