import type { EntityManager } from 'typeorm';

const BLOBS_IN_USE = `
  SELECT DISTINCT blob FROM (
    SELECT json_array_elements(files) ->> 'blob' AS blob FROM submissions
    UNION ALL SELECT json_array_elements(files) ->> 'blob' FROM imports
    UNION ALL SELECT json_array_elements(downloads) ->> 'blob' FROM benchmarks
    UNION ALL SELECT json_array_elements(pages) ->> 'blob' FROM benchmarks
    UNION ALL SELECT unnest(ARRAY[blob, sample_blob]) FROM test_set_versions
    UNION ALL SELECT json_array_elements(source -> 'files') ->> 'blob' FROM test_set_versions
    UNION ALL SELECT json_array_elements(reports) ->> 'blob' FROM leakage_checks
    UNION ALL SELECT program_log_blob FROM evaluations WHERE program_log_blob IS NOT NULL
    UNION ALL SELECT program_log_blob FROM imports WHERE program_log_blob IS NOT NULL
  ) used WHERE $1::text[] IS NULL OR blob = ANY($1)`;

/** The blobs that some row refers to: all, or those `among` the given. The rest get deleted. */
export async function blobsInUse(manager: EntityManager, among?: string[]): Promise<Set<string>> {
  const rows = await manager.query<{ blob: string }[]>(BLOBS_IN_USE, [among ?? null]);
  return new Set(rows.map(({ blob }) => blob));
}
