// The API takes entries while no worker runs. Real servers have no clock to set, so the rows are aged.
import { itWithServers as it } from '../support/needs-servers.js';
import { predictions } from '../support/ladder.js';
import { SharedTask } from '../support/shared-task.js';
import { newPerson } from '../support/teams.js';
import { Cluster, soon } from './cluster.js';

const DAY = 86_400_000;

it('has two workers reveal each missed week once, though the first try had failed', async () => {
  const cluster = await Cluster.create({ HOLDOUT_RATE_LIMIT: 'off', HOLDOUT_POLL_MS: '100' });
  await cluster.start('api-0', 'worker-0');
  const [api] = cluster.apis;
  const ada = await newPerson(api, 'Ada');
  const task = await SharedTask.create(api, {
    name: 'test',
    feedback: 'sealed',
    revealEvery: 'week',
  });
  await cluster.stop('worker-0', 'SIGTERM');

  const { due } = (await task.phase()).reveal;
  const daysBefore = (days: number) => new Date(Date.parse(due) - days * DAY);
  const entries = {
    'first week': [8, 30],
    'its worse': [2, 29],
    'third week': [4, 15],
    'this week': [9, 6.999],
  };
  for (const [name, [skill, days]] of Object.entries(entries)) {
    const { body } = await api.upload(ada.token, task.slug, predictions(skill), {
      fields: { name },
    });
    await cluster.sql('UPDATE submissions SET received_at = $1 WHERE id = $2', [
      daysBefore(days),
      body.id,
    ]);
  }
  await cluster.sql('UPDATE phases SET period_end = $1', [daysBefore(28)]);
  // Its worker died on its last attempt.
  await cluster.sql(
    `INSERT INTO reveals (phase_id, entries, scheduled_for, status, faults)
     SELECT id, 'final', period_end, 'running', 14 FROM phases`,
  );

  await cluster.start('worker-0', 'worker-1');
  await soon(async () => (await task.phase()).reveal.due === due);
  const past = [28, 14].map((days, at) => ({ number: at + 1, at: daysBefore(days).toISOString() }));
  expect((await task.phase()).reveal).toMatchObject({ count: 2, past });
  expect(await task.board({ reveal: 1 })).toEqual(['first week by Ada']);
  expect(await task.board()).toEqual(['third week by Ada']);
  expect(await cluster.sql('SELECT status FROM reveals ORDER BY status')).toEqual([
    { status: 'failed' },
    { status: 'revealed' },
  ]);
  const actions = (await task.log()).map(({ action }) => action);
  expect(actions.filter((action) => action.includes('reveal'))).toEqual(['revealed', 'revealed']);
});
