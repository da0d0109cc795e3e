/**
 * Arrays in PostgreSQL's binary form, which `pg` sends as it is. As text, writing and parsing their
 * elements would be most of a large rerank.
 */

interface ElementType<Value> {
  oid: number;
  bytes: number;
  write: (view: DataView, at: number, value: Value) => void;
}

const HEADER_BYTES = 20;

/** A header, then each element after its length, which is -1 for a null. */
function arrayOf<Value>({ oid, bytes, write }: ElementType<Value>) {
  return (values: readonly (Value | null)[]): Buffer => {
    const view = new DataView(new ArrayBuffer(HEADER_BYTES + values.length * (4 + bytes)));
    const [dimensions, hasNull, firstIndex] = [1, Number(values.includes(null)), 1];
    [dimensions, hasNull, oid, values.length, firstIndex].forEach((field, position) =>
      view.setInt32(4 * position, field),
    );
    let at = HEADER_BYTES;
    for (const value of values) {
      view.setInt32(at, value === null ? -1 : bytes);
      at += 4;
      if (value === null) continue;
      write(view, at, value);
      at += bytes;
    }
    return Buffer.from(view.buffer, 0, at);
  };
}

export const integerArray = arrayOf<number>({
  oid: 23,
  bytes: 4,
  write: (view, at, value) => view.setInt32(at, value),
});

export const doubleArray = arrayOf<number>({
  oid: 701,
  bytes: 8,
  write: (view, at, value) => view.setFloat64(at, value),
});

/** Makes arrays of these UUIDs, each given by its position among them. */
export function uuidArrays(uuids: string[]): (positions: readonly number[]) => Buffer {
  const { buffer, byteOffset, length } = Buffer.from(uuids.join('').replaceAll('-', ''), 'hex');
  const all = new DataView(buffer, byteOffset, length);
  return arrayOf<number>({
    oid: 2950,
    bytes: 16,
    write(view, at, position) {
      for (let byte = 0; byte < 16; byte += 4)
        view.setInt32(at + byte, all.getInt32(16 * position + byte));
    },
  });
}
