import type { Settings } from '../model/state.js';
import type { Draft } from './draft.js';

export type RulesChange = Partial<
  Pick<Settings, 'status' | 'visibility' | 'maxTeamSize' | 'teamsLocked' | 'terms'>
>;

export function changeRules(
  draft: Draft,
  { change, termsVersion }: { change: RulesChange; termsVersion?: string },
): void {
  draft.requireOrganiser();
  Object.assign(draft.state.settings, change);
  draft.log('rules-changed', { ...change, termsVersion });
}
