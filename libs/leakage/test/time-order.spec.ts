import { InputError } from '@holdout/formats';
import { audit } from './tasks.js';

const order = async (test: string[], train: string[], dateOrder?: 'day-first' | 'month-first') => {
  const rows = (cells: string[]) => cells.map((time) => ({ time }));
  return (await audit({ test: rows(test), train: rows(train), dateOrder })).time;
};

describe('time order', () => {
  it.each([
    ['2021', '2021'],
    ['2021-03', '2021-03'],
    ['March 2021', '2021-03'],
    ['2021-03-04', '2021-03-04'],
    ['2021/3/4', '2021-03-04'],
    ['20210304', '2021-03-04'],
    ['4 March 2021', '2021-03-04'],
    ['04-Mar-2021', '2021-03-04'],
    ['Thursday, March 4th, 2021', '2021-03-04'],
    ['Sept. 4, 2021', '2021-09-04'],
    ['29.02.2020', '2020-02-29'],
    ['04/04/2021', '2021-04-04'],
    ['3/14/2021 12:05 AM', '2021-03-14T00:05:00Z'],
    ['2021-03-04 15:30', '2021-03-04T15:30:00Z'],
    ['2021-03-04T15:30:00.123456Z', '2021-03-04T15:30:00.123Z'],
    ['2021-03-04T01:00:00+05:30', '2021-03-03T19:30:00Z'],
    ['1600000000', '2020-09-13T12:26:40Z'],
    ['1600000000500', '2020-09-13T12:26:40.500Z'],
    ['Wed Oct 10 20:19:24 +0000 2018', '2018-10-10T20:19:24Z'],
    ['Mon Apr 06 22:19:45 PDT 2009', '2009-04-07T05:19:45Z'],
    ['Thu, 4 Mar 2021 15:30:00 -0500', '2021-03-04T20:30:00Z'],
  ])('reads %s', async (cell, iso) => {
    expect(await order([cell], [cell])).toMatchObject({ earliestTest: iso, later: 0 });
  });

  it.each(['soon', '2021-02-29', '13/13/2021', '03/04/21', '44259', '2021-03-04 25:00', 'Ma 2021'])(
    'refuses %s',
    async (cell) => {
      await expect(order(['2021'], [cell])).rejects.toThrow(
        `train.tsv: In task "task", the time "${cell}" of training row "0" is not a date`,
      );
    },
  );

  it('counts the training rows that are certainly later, and the undated', async () => {
    const train = ['2021-03-03', '2021-03-04T12:00Z', '2021-03-05', ' ', '2021', '2022'];
    expect(await order(['2021-06-01', '2021-03-04', ''], train)).toEqual({
      earliestTest: '2021-03-04',
      latestTrain: '2022',
      later: 2,
      laterIds: ['2', '5'],
      undated: 2,
    });
  });

  it('asks for the order of day and month, unless it is given or any row settles it', async () => {
    const [test, train] = [['03/04/2021'], ['04/03/2021']];
    await expect(order(test, train)).rejects.toThrow(InputError);
    await expect(order(test, train)).rejects.toThrow('dateOrder: day-first | month-first');
    expect((await order(test, train, 'day-first'))?.later).toBe(0);
    expect((await order(test, train, 'month-first'))?.later).toBe(1);
    expect((await order(test, [...train, '01/13/2020']))?.later).toBe(1);
    expect((await order(test, [...train, '13/01/2020']))?.later).toBe(0);
  });

  it('refuses dates in both orders, or against the given one', async () => {
    await expect(order(['13/01/2020'], ['01/14/2020'])).rejects.toThrow('"13/01/2020" is not');
    await expect(order(['13/01/2020'], [], 'month-first')).rejects.toThrow('dateOrder is month');
  });

  it('says when only one split has dates', async () => {
    const { time, advice } = await audit({ test: [{ time: '2021' }], train: [{}] });
    expect(time).toBeNull();
    expect(advice.map(({ code }) => code)).toContain('time-unchecked');
  });
});
