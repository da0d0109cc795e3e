const ITEMS_AT_ONCE = 200;

/**
 * Prints what `JSON.stringify(value, null, 2)` gives, a piece at a time. An audit's lists can take
 * more than a string may hold.
 */
export async function printJson(value: object): Promise<void> {
  for (const piece of jsonPieces(value)) {
    // Waiting keeps a slow reader from filling our memory. One such as `head` may close the pipe.
    if (await new Promise((resolve) => process.stdout.write(piece, resolve))) return;
  }
  console.log();
}

/** The value must be plain data. `newline` includes the indent of its first line. */
export function* jsonPieces(value: unknown, newline = '\n'): Generator<string> {
  const whole = (part: unknown): string => JSON.stringify(part, null, 2).replaceAll('\n', newline);
  const entries = isRecord(value)
    ? Object.entries(value).filter(([, one]) => one !== undefined)
    : [];
  if (Array.isArray(value) && value.length > 0) {
    for (let at = 0; at < value.length; at += ITEMS_AT_ONCE) {
      const items = whole(value.slice(at, at + ITEMS_AT_ONCE)).slice(1, -`${newline}]`.length);
      yield `${at === 0 ? '[' : ','}${items}`;
    }
    yield `${newline}]`;
  } else if (entries.length > 0) {
    for (const [at, [key, one]] of entries.entries()) {
      yield `${at === 0 ? '{' : ','}${newline}  ${JSON.stringify(key)}: `;
      yield* jsonPieces(one, `${newline}  `);
    }
    yield `${newline}}`;
  } else {
    yield whole(value);
  }
}

const isRecord = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
