import { hash, verify } from '@node-rs/argon2';

/** Argon2id is the library's default algorithm. The cost is OWASP's: 19 MiB and two passes. */
const COST = { memoryCost: 19 * 1024, timeCost: 2, parallelism: 1 };

/** Keyboards differ in how they encode one accented letter. */
export const hashPassword = (password: string): Promise<string> =>
  hash(password.normalize('NFKC'), COST);

/** Takes as long without a stored hash as with one. */
export async function isPassword(
  password: string,
  stored: string | null | undefined,
): Promise<boolean> {
  if (stored) return verify(stored, password.normalize('NFKC'));
  await hashPassword(password);
  return false;
}
