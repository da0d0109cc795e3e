import { lastTurnOfRescoring } from '@holdout/backend';
import type { EntityManager } from 'typeorm';

// A submission that has been scored gets an evaluation on every version of its phase, so that a
// switch in either direction misses none. Both functions run under the benchmark's lock, one shared
// and one exclusive, so no submission slips between them. The reconciler delivers what they add.

const ON_OTHER_VERSIONS = `
  INSERT INTO evaluations (submission_id, test_set_id, is_background, turn, request_id)
  SELECT s.id, v.id, v.version <> p.live_version, ${lastTurnOfRescoring('v.id')} + 1, $2::text
  FROM submissions s JOIN phases p ON p.id = s.phase_id JOIN test_set_versions v ON v.phase_id = p.id
  WHERE s.id = $1
    AND NOT EXISTS (SELECT FROM evaluations e WHERE e.submission_id = s.id AND e.test_set_id = v.id)
  ON CONFLICT DO NOTHING`;

const ON_NEW_VERSION = `
  INSERT INTO evaluations (submission_id, test_set_id, is_background, turn, request_id)
  SELECT s.id, v.id, true,
         ${lastTurnOfRescoring('$1')} + row_number() OVER (ORDER BY s.received_at), $2::text
  FROM test_set_versions v JOIN submissions s ON s.phase_id = v.phase_id
  WHERE v.id = $1
    AND EXISTS (SELECT FROM evaluations e WHERE e.submission_id = s.id AND e.status = 'scored')`;

export async function rescoreOnOtherVersions(
  manager: EntityManager,
  submissionId: string,
  requestId: string | null,
): Promise<void> {
  await manager.query(ON_OTHER_VERSIONS, [submissionId, requestId]);
}

export async function rescoreOnNewVersion(
  manager: EntityManager,
  testSetId: string,
  requestId: string | null,
): Promise<void> {
  await manager.query(ON_NEW_VERSION, [testSetId, requestId]);
}
