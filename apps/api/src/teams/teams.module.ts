import { Module } from '@nestjs/common';
import { IdentityModule } from '../identity/identity.module.js';
import { OwnTeamController } from './membership/own-team.controller.js';
import { OwnTeamService } from './membership/own-team.service.js';
import { TeamsController } from './membership/teams.controller.js';
import { TeamsService } from './membership/teams.service.js';
import { RosterController } from './roster/roster.controller.js';
import { RosterService } from './roster/roster.service.js';

/** Teams, their grants, and rosters. */
@Module({
  imports: [IdentityModule],
  controllers: [OwnTeamController, RosterController, TeamsController],
  providers: [OwnTeamService, RosterService, TeamsService],
})
export class TeamsModule {}
