import { ApiProblem, type Api } from '@holdout/client';
import type { Problem } from '@holdout/formats';
import { confirm, mayAsk, type ConfirmOptions } from '../terminal/confirm.js';
import { renderProblems, without } from '../terminal/problems.js';
import { connect } from './connect.js';

/**
 * Takes an action. On a terminal, the server holds it back if it would bring a warning, and it is
 * taken once the user has accepted them all. Those are left out of the reply.
 */
export async function askingFirst<Reply extends { warnings?: Problem[] }>(
  options: ConfirmOptions,
  action: (api: Api) => Promise<Reply>,
  accepted: Problem[] = [],
): Promise<Reply> {
  if (!mayAsk(options)) return action(connect());
  const asking = connect();
  asking.use({ onRequest: ({ request }) => request.headers.set('Holdout-Ask-First', 'true') });
  try {
    return await action(asking);
  } catch (error) {
    if (!(error instanceof ApiProblem) || error.document.code !== 'confirmation-required')
      throw error;
    const warnings = without(error.document.problems ?? [], accepted);
    if (warnings.length > 0) {
      await confirm(renderProblems({ warnings }));
      // More warnings may have come about while the question stood.
      return askingFirst(options, action, [...accepted, ...warnings]);
    }
  }
  const reply = await action(connect());
  return { ...reply, warnings: without(reply.warnings ?? [], accepted) };
}
