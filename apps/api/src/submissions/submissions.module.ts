import { Module } from '@nestjs/common';
import { ProgramLogs } from '../benchmarks/results/program-logs.js';
import { EntriesController } from './entries.controller.js';
import { EntriesService } from './entries.service.js';
import { UploadLister } from './intake-tracks.js';
import { IntakeService } from './intake.service.js';
import { SubmissionsController } from './submissions.controller.js';
import { SubmissionsService } from './submissions.service.js';

/** Taking submissions in, reading them, and changing entries. */
@Module({
  controllers: [EntriesController, SubmissionsController],
  providers: [EntriesService, IntakeService, ProgramLogs, SubmissionsService, UploadLister],
  exports: [SubmissionsService],
})
export class SubmissionsModule {}
