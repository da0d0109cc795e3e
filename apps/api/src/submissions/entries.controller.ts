import type { User } from '@holdout/backend';
import { Body, Controller, Delete, Param, Patch, Post, Put } from '@nestjs/common';
import { Caller } from '../auth/access.js';
import { Route } from '../http/route.js';
import { EntriesService } from './entries.service.js';
import {
  disqualificationSchema,
  entryChangeSchema,
  submissionSchema,
  type Disqualification,
  type EntryChange,
  type SubmissionView,
} from './submissions.schemas.js';

@Controller('api/v1/submissions/:id')
export class EntriesController {
  constructor(private readonly entries: EntriesService) {}

  @Patch()
  @Route({
    summary: "Change your team's entry, or choose it as the final one",
    access: 'user',
    returns: submissionSchema,
  })
  changeEntry(
    @Caller() caller: User,
    @Param('id') id: string,
    @Body({ schema: entryChangeSchema }) change: EntryChange,
  ): Promise<SubmissionView> {
    return this.entries.change(caller, id, change);
  }

  @Post('withdrawal')
  @Route({
    summary: "Withdraw your team's entry for good",
    access: 'user',
    returns: submissionSchema,
  })
  withdrawEntry(@Caller() caller: User, @Param('id') id: string): Promise<SubmissionView> {
    return this.entries.withdraw(caller, id);
  }

  @Put('disqualification')
  @Route({
    summary: 'As its organiser, take an entry off the board',
    access: 'user',
    returns: submissionSchema,
  })
  disqualifyEntry(
    @Caller() caller: User,
    @Param('id') id: string,
    @Body({ schema: disqualificationSchema }) { reason }: Disqualification,
  ): Promise<SubmissionView> {
    return this.entries.disqualify(caller, id, reason);
  }

  @Delete('disqualification')
  @Route({ summary: 'Undo that', access: 'user', returns: submissionSchema })
  reinstateEntry(@Caller() caller: User, @Param('id') id: string): Promise<SubmissionView> {
    return this.entries.disqualify(caller, id, null);
  }
}
