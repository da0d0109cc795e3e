import { Clock } from './clock.js';
import type { Env } from './processes.js';
import { SharedTask } from './shared-task.js';
import { newPerson } from './teams.js';

/** A site with a clock that tests set, and three people. Each test makes its own benchmark. */
export async function timedSite(env: Env = {}, time?: Date) {
  const clock = await Clock.withSite(env, time);
  const { site } = clock;
  const [ada, bo, cy] = [
    await newPerson(site, 'Ada'),
    await newPerson(site, 'Bo'),
    await newPerson(site, 'Cy'),
  ];
  return { clock, site, ada, bo, cy };
}

/** Moves the clock, and returns once the worker has revealed all that is then due. */
export async function passAndSettle(clock: Clock, hours: number) {
  // Nothing says that the worker looked and found nothing due, so it is given a reveal to find.
  const witness = await SharedTask.create(clock.site, {
    ...{ name: 'test', feedback: 'blind' },
    revealAt: clock.in(hours - 0.1),
  });
  await clock.pass(hours);
  await witness.revealedByClock();
}
