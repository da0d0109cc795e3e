/** How one correction changes the organiser's other choices. What is left out is proposed anew. */
import type { Schemas } from '@holdout/client';

type Choices = Schemas['ProposalChoices'];
export type Role = Schemas['ProposalReport']['columns'][number]['role'];

/** Above all, classes that were confirmed for one column are not confirmed for another. */
export const OF_THE_TYPE: Choices = { classes: undefined, metric: undefined, positive: undefined };
export const OF_THE_COLUMNS: Choices = {
  ...OF_THE_TYPE,
  id: undefined,
  text: undefined,
  label: undefined,
  type: undefined,
};

export function roleOf(column: string, { id, text, label }: Choices): Role {
  if (label?.includes(column)) return 'label';
  if (id === column) return 'id';
  return text?.includes(column) ? 'text' : 'hidden';
}

/** The change that gives a column this role. `shown` is the proposal with the choices so far. */
export function changeOfRole(column: string, role: Role, shown: Choices): Choices {
  const was = roleOf(column, shown);
  const others = (columns: string[] = []): string[] => columns.filter((one) => one !== column);
  const change: Choices = {};
  // The public columns are kept as they are, so that a former label does not become one of them.
  if (shown.text?.length || role === 'text')
    change.text = [...others(shown.text), ...(role === 'text' ? [column] : [])];
  if (role === 'id' || was === 'id') change.id = role === 'id' ? column : null;
  if (role !== 'label' && was !== 'label') return change;
  const hasSeveral = shown.type === 'multi-label';
  const label = [...(hasSeveral ? others(shown.label) : []), ...(role === 'label' ? [column] : [])];
  return { ...change, ...OF_THE_TYPE, label, type: hasSeveral ? shown.type : undefined };
}
