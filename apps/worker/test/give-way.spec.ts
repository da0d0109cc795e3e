import { setImmediate as nextTurn } from 'node:timers/promises';
import { jest } from '@jest/globals';
import { performance } from 'node:perf_hooks';
import { givingWay } from '../src/ranking/give-way.js';

let now: number;
let isBusy: boolean;
let looks: number;
beforeEach(() => {
  [now, isBusy, looks] = [0, true, 0];
  jest.spyOn(performance, 'now').mockImplementation(() => now);
  jest.spyOn(performance, 'eventLoopUtilization').mockImplementation((since) => {
    if (since) looks++;
    return { idle: 0, active: 0, utilization: Number(isBusy) };
  });
});
afterEach(() => jest.restoreAllMocks());

/** Whether the pause outlasts three more looks at the event loop. The test sets the clock. */
async function goesOn(pausing: Promise<void>) {
  let isOver = false;
  void pausing.then(() => (isOver = true));
  const enough = looks + 3;
  while (!isOver && looks < enough) await nextTurn();
  return !isOver;
}

it('waits while the process is busy, and no longer', async () => {
  const pause = givingWay();
  expect(await goesOn(pause())).toBe(false);
  now = 1000;
  const pausing = pause();
  expect(await goesOn(pausing)).toBe(true);
  isBusy = false;
  expect(await goesOn(pausing)).toBe(false);
});

it('waits for younger work on an idle process too, within the same limit', async () => {
  isBusy = false;
  let isOvertaken = true;
  const pause = givingWay(() => isOvertaken);
  for (const end of [() => (now += 50), () => (isOvertaken = false)]) {
    now += 1000;
    const pausing = pause();
    expect(await goesOn(pausing)).toBe(true);
    end();
    expect(await goesOn(pausing)).toBe(false);
  }
});

it.each([
  [100, 10],
  [60_000, 50],
])('after %d ms of work, waits at most %d ms, so it is not starved', async (worked, longest) => {
  const pause = givingWay();
  now = worked;
  const pausing = pause();
  now += longest - 1;
  expect(await goesOn(pausing)).toBe(true);
  now += 1;
  expect(await goesOn(pausing)).toBe(false);
});
