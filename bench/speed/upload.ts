import { readFileSync } from 'node:fs';
import type { Leaderboard } from '../../apps/api/src/boards/leaderboard/leaderboard.schemas.js';
import { withServer } from '../server.js';
import { peerGlue, writeGlue } from './glue-files.js';
import { checkAgreement, inTurn, secondsOf, type Comparison } from './measure.js';
import { call, madeUnique, submit } from './submit.js';

const ROUNDS = 7;

export const compare: Comparison = (folder) =>
  withServer('apart', async (server) => {
    const files = await writeGlue(folder);
    const zip = readFileSync(files.zip);
    const expected = peerGlue(files);
    server.holdout('benchmark', 'push', files.benchmark);

    const untilOnBoard = async (): Promise<void> => {
      const id = await submit(server, 'synthetic-glue', 'entry.zip', madeUnique(zip));
      const path = 'benchmarks/synthetic-glue/leaderboard?entries=all';
      const { entries } = await call<Leaderboard>(server, path);
      const entry = entries.find(({ submissionId }) => submissionId === id);
      if (!entry) throw new Error('An entry that was scored is not on the board.');
      checkAgreement('The median', entry.score.median, expected.median);
    };
    const [ours, theirs] = await inTurn(
      ROUNDS,
      () => secondsOf(untilOnBoard),
      () => secondsOf(() => peerGlue(files)),
    );
    const work = 'Full-size GLUE zip, from upload until it is on the board';
    const beside = 'pandas, scikit-learn and SciPy';
    return [{ work, beside, ours, theirs, unit: 's', goal: { faster: 3.5 } }];
  });
