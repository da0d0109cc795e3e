import { Acceptance, hashSecret, type Benchmark } from '@holdout/backend';
import type { EntityManager } from 'typeorm';
import { ApiError } from '../../platform/http/api-error.js';

export const termsVersion = (terms: string): string => hashSecret(terms).slice(0, 16);

export function acceptanceOf(
  manager: EntityManager,
  userId: string,
  benchmarkId: string,
  terms: string,
): Promise<Acceptance | null> {
  return manager.findOneBy(Acceptance, { userId, benchmarkId, termsVersion: termsVersion(terms) });
}

export async function requireTerms(
  manager: EntityManager,
  userId: string,
  { id, slug, terms }: Benchmark,
): Promise<void> {
  if (terms === null || (await acceptanceOf(manager, userId, id, terms))) return;
  const detail = `Read and accept this benchmark's terms first (in a terminal: \`holdout terms ${slug}\`).`;
  throw new ApiError(403, 'terms-required', detail);
}
