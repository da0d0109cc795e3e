import { InitialSchema } from './1798170553237-initial-schema.js';
import { AppendOnlyAudit } from './1798175000000-append-only-audit.js';
import { Heartbeats } from './1798183612348-heartbeats.js';
import { Canary } from './1798187610322-canary.js';
import { Leakage } from './1798187870684-leakage.js';
import { RequestIds } from './1798189208442-request-ids.js';
import { StoreMarker } from './1798189469224-store-marker.js';
import { Turns } from './1798189348488-turns.js';
import { Stamps } from './1798191251250-stamps.js';
import { Rules } from './1798228686069-rules.js';
import { Programs } from './1798592216726-programs.js';
import { Fields } from './1798594708433-fields.js';
import { SliceScores } from './1798594801026-slice-scores.js';
import { AllTracks } from './1798594857775-all-tracks.js';
import { Reading } from './1798691189216-reading.js';
import { Events } from './1798704802727-events.js';
import { Outbox } from './1798704904718-outbox.js';
import { Pages } from './1798704974863-pages.js';
import { Leaders } from './1798705100000-leaders.js';
import { Schedule } from './1798705122019-schedule.js';
import { NewsByMail } from './1798705329959-news-by-mail.js';
import { MadeDue } from './1798706128422-made-due.js';
import { ProposalChoices } from './1798714483818-proposal-choices.js';
import { LinkPurposes } from './1798714524236-link-purposes.js';
import { StoreProblem } from './1798717200000-store-problem.js';
import { Breakdowns } from './1798730000000-breakdowns.js';

/** In order. A migration that has been released is never edited. */
export const MIGRATIONS = [
  InitialSchema,
  AppendOnlyAudit,
  Heartbeats,
  Canary,
  Leakage,
  RequestIds,
  StoreMarker,
  Turns,
  Stamps,
  Rules,
  Programs,
  Fields,
  SliceScores,
  AllTracks,
  Reading,
  Events,
  Outbox,
  Pages,
  Leaders,
  Schedule,
  NewsByMail,
  MadeDue,
  ProposalChoices,
  LinkPurposes,
  StoreProblem,
  Breakdowns,
];
