import { Body, Controller, Delete, Param, Patch, Post, Put } from '@nestjs/common';
import { Requesting, type Requester } from '../platform/access/access.js';
import { AsksFirst, Route } from '../platform/access/route.js';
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
    summary:
      "Change your team's entry, or choose it as the final one. In a final ranking most changes need an organiser",
    access: 'user',
    returns: submissionSchema,
  })
  @AsksFirst()
  changeEntry(
    @Requesting() requester: Requester,
    @Param('id') id: string,
    @Body({ schema: entryChangeSchema }) change: EntryChange,
  ): Promise<SubmissionView> {
    return this.entries.change(requester, id, change);
  }

  @Post('withdrawal')
  @Route({
    summary: "Withdraw your team's entry for good",
    access: 'user',
    returns: submissionSchema,
  })
  @AsksFirst()
  withdrawEntry(
    @Requesting() requester: Requester,
    @Param('id') id: string,
  ): Promise<SubmissionView> {
    return this.entries.withdraw(requester, id);
  }

  @Put('disqualification')
  @Route({
    summary: 'As its organiser, take an entry off the board',
    access: 'user',
    returns: submissionSchema,
  })
  @AsksFirst()
  disqualifyEntry(
    @Requesting() requester: Requester,
    @Param('id') id: string,
    @Body({ schema: disqualificationSchema }) { reason }: Disqualification,
  ): Promise<SubmissionView> {
    return this.entries.disqualify(requester, id, reason);
  }

  @Delete('disqualification')
  @Route({ summary: 'Undo that', access: 'user', returns: submissionSchema })
  @AsksFirst()
  reinstateEntry(
    @Requesting() requester: Requester,
    @Param('id') id: string,
  ): Promise<SubmissionView> {
    return this.entries.disqualify(requester, id, null);
  }
}
