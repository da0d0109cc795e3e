import { DEFAULT_LIMITS, InputError, readTable } from '@holdout/formats';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { brotliCompressSync, gzipSync } from 'node:zlib';

async function read(content: string | Buffer, limits = {}) {
  const table = await readTable(
    { name: 'f', read: () => Promise.resolve(Buffer.from(content)) },
    { limits: { ...DEFAULT_LIMITS, ...limits }, headerNames: ['id', 'label'] },
  );
  const rows: string[] = [];
  const lines: number[] = [];
  table.forEachRow((cells, line) => {
    rows.push(cells.join('|'));
    lines.push(line);
  });
  return { ...table, text: [table.header?.join('|') ?? '-', ...rows].join(' '), lines };
}

describe('a table in JSON', () => {
  it.each([
    ['{"id": 7, "label": "a"}\n{"label": "b", "id": 2}', 'id|label 7|a 2|b'],
    ['{"id": 7, "label": "a"}', 'id|label 7|a'],
    ['[{"id": 7}, {"id": 2, "label": true}]', 'id|label 7| 2|true'],
    ['[{"id": 9007199254740993, "label": [0.5, 1]}]', 'id|label 9007199254740993|[0.5,1]'],
    ['```json\n[1, 2]\n```\n', '- 1 2'],
    ['[1, "b", null]', '- 1 b '],
    ['["id", "label"]', '- id label'],
    ['[[7, "a"], [2, "b"]]', '- 7|a 2|b'],
    ['[7, "a"]\n[2, "b"]', '- 7|a 2|b'],
    ['[["id", "label"], [7, "a"]]', 'id|label 7|a'],
    ['{"7": "a", "2": "b"}', 'id|label 7|a 2|b'],
    ['{"q7": {"label": "a"}, "q2": {"label": "b"}}', 'id|label q7|a q2|b'],
    ['{"model": "m", "id": [7, 2], "label": ["a", "b"]}', 'id|label 7|a 2|b'],
    ['{"about": {"by": "m"}, "data": [{"id": 7, "label": "a"}]}', 'id|label 7|a'],
    // pandas: columns, index, split, and split of a series.
    ['{"x": {"7": 1, "2": 0}, "label": {"7": "a", "2": "b"}}', '|x|label 7|1|a 2|0|b'],
    ['{"7": {"label": "a"}, "2": {"label": "b"}}', '|label 7|a 2|b'],
    ['{"columns": ["label"], "index": [7, 2], "data": [["a"], ["b"]]}', '|label 7|a 2|b'],
    ['{"name": null, "index": [7, 2], "data": ["a", "b"]}', '|0 7|a 2|b'],
  ])('is read from %s', async (json, text) => {
    expect((await read(json)).text).toBe(text);
  });

  it('numbers rows that have no lines of their own', async () => {
    expect(await read('[\n"a",\n\n"b"]')).toMatchObject({ lines: [2, 4] });
    expect(await read('\n\n["a", "b"]')).toMatchObject({ lines: [1, 2], hasNoLines: true });
  });

  it.each([
    ['empty-file', '[]'],
    ['empty-file', '{}'],
    ['empty-file', '{"label": []}'],
    ['ragged-row', '[{"label": 1}, 1]'],
    ['ragged-row', '[[0, 1], [1]]'],
    ['not-a-table', '{"id": [0, 1], "label": [1]}'],
    ['not-a-table', '{"id": {"0": 1}, "label": {"1": 1}}'],
    ['not-a-table', '{"id": {"label": 1}, "b": {"label": 0}}'],
    ['not-a-table', '{"columns": ["id", "label"], "data": [[1]]}'],
    ['bad-json', '// My run\n{"id": 0}\n{"id": 1}'],
    ['repeated-key', '{"0": "a", "0": "b"}'],
    ['too-many-columns', JSON.stringify([Array(1001).fill(0)])],
  ])('is refused for %s (%#)', async (code, json) => {
    await expect(read(json)).rejects.toMatchObject({ problems: [{ code }] });
  });
});

describe('a table in Parquet', () => {
  const columnData = [
    { name: 'id', data: [9007199254740993n, 2n, 3n] },
    { name: 'label', data: ['a', null, 'é'] },
  ];
  const parquet = (options = {}) => Buffer.from(parquetWriteBuffer({ columnData, ...options }));
  const compressors = { GZIP: gzipSync, BROTLI: brotliCompressSync };

  it.each(['UNCOMPRESSED', 'SNAPPY', 'GZIP', 'BROTLI'])('is read from %s pages', async (codec) => {
    expect(await read(parquet({ codec, compressors, rowGroupSize: 2 }))).toMatchObject({
      text: 'id|label 9007199254740993|a 2| 3|é',
      hasNoLines: true,
    });
  });

  it('has the index that pandas keeps in the footer', async () => {
    const index = { kind: 'range', name: null, start: 2, stop: -1, step: -1 };
    const kvMetadata = [{ key: 'pandas', value: JSON.stringify({ index_columns: [index] }) }];
    const { text } = await read(parquet({ columnData: columnData.slice(1), kvMetadata }));
    expect(text).toBe('|label 2|a 1| 0|é');
  });

  it('is held to the limits', async () => {
    const run = parquet({ columnData: [{ name: 'label', data: Array(5000).fill('same') }] });
    expect(run.length).toBeLessThan(2000);
    await expect(read(run, { unpackedBytes: 10_000 })).rejects.toThrow('unpackedBytes');
    await expect(read(run, { fieldBytes: 3 })).rejects.toThrow('field limit');
  });

  it('is refused if it was cut anywhere', async () => {
    const whole = parquet();
    for (let end = 5; end < whole.length; end++) {
      await expect(read(whole.subarray(0, end))).rejects.toThrow(InputError);
    }
  });
});
