import { ApiToken } from './api-token.js';
import { Benchmark } from './benchmark.js';
import { Board } from './board.js';
import { Evaluation } from './evaluation.js';
import { Import } from './import.js';
import { Phase } from './phase.js';
import { Replicates } from './replicates.js';
import { Site } from './site.js';
import { Standings } from './standings.js';
import { Submission } from './submission.js';
import { TeamMember } from './team-member.js';
import { Team } from './team.js';
import { TestSetVersion } from './test-set-version.js';
import { Track } from './track.js';
import { User } from './user.js';

export * from './api-token.js';
export * from './benchmark.js';
export * from './board.js';
export * from './evaluation.js';
export * from './import.js';
export * from './job.js';
export * from './phase.js';
export * from './replicates.js';
export * from './site.js';
export * from './standings.js';
export * from './submission.js';
export * from './team-member.js';
export * from './team.js';
export * from './test-set-version.js';
export * from './track.js';
export * from './user.js';

export const ENTITIES = [
  ApiToken,
  Benchmark,
  Board,
  Evaluation,
  Import,
  Phase,
  Replicates,
  Site,
  Standings,
  Submission,
  Team,
  TeamMember,
  TestSetVersion,
  Track,
  User,
];
