import { readingAhead } from '../src/scoring/read-ahead.js';

function runsOf(...contents: (Buffer | Error)[]) {
  const reads: number[] = [];
  const runs = contents.map((content, at) => {
    const read = () => {
      reads.push(at);
      return content instanceof Error ? Promise.reject(content) : Promise.resolve(content);
    };
    return { task: 'T', seed: `${at}`, companions: [], source: { name: `${at}`, read } };
  });
  return { reads, sources: readingAhead(runs).map(({ source }) => source) };
}

describe('reading ahead', () => {
  it('reads each file once, and keeps a fault until its turn', async () => {
    const [first, fault, last] = [Buffer.from('a'), new Error('damaged'), Buffer.from('b')];
    const { reads, sources } = runsOf(first, fault, last);
    expect(await sources[0].read()).toBe(first);
    expect(reads).toEqual([0, 1]);
    await expect(sources[1].read()).rejects.toBe(fault);
    expect(await sources[2].read()).toBe(last);
    expect(reads).toEqual([0, 1, 2]);
  });

  it('holds no other file beside a large one', async () => {
    const { reads, sources } = runsOf(Buffer.alloc(2 ** 25), Buffer.from('a'));
    await sources[0].read();
    expect(reads).toEqual([0]);
  });
});
