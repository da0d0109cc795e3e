/** The part of PostgreSQL's wire protocol that is needed to share one backend. */

/** A message is a type byte, then a length that counts itself, then the body. */
export function message(type: string, body: Buffer): Buffer {
  const header = Buffer.alloc(5, type);
  header.writeUInt32BE(body.length + 4, 1);
  return Buffer.concat([header, body]);
}

export const typeOf = (bytes: Buffer): string => String.fromCharCode(bytes[0]);

export const query = (sql: string): Buffer => message('Q', Buffer.from(`${sql}\0`));

/** The whole messages at the start of `bytes`, and what is left after them. */
export function splitMessages(bytes: Buffer): { messages: Buffer[]; rest: Buffer } {
  const messages: Buffer[] = [];
  let start = 0;
  while (start + 5 <= bytes.length) {
    const end = start + 1 + bytes.readUInt32BE(start + 1);
    if (end > bytes.length) break;
    messages.push(bytes.subarray(start, end));
    start = end;
  }
  return { messages, rest: bytes.subarray(start) };
}

/** A field of an ErrorResponse: `V` is its severity, `C` its SQLSTATE and `M` its text. */
export function errorField(bytes: Buffer, field: 'V' | 'C' | 'M'): string | undefined {
  if (typeOf(bytes) !== 'E') return undefined;
  const fields = bytes.toString('utf8', 5).split('\0');
  return fields.find((text) => text.startsWith(field))?.slice(1);
}

export const DISK_FULL = message('E', Buffer.from('SERROR\0VERROR\0C53100\0MThe disk is full\0\0'));

/** AuthenticationOk, then ReadyForQuery outside a transaction. */
export const GREETING = Buffer.concat([
  message('R', Buffer.alloc(4)),
  message('Z', Buffer.from('I')),
]);
