/** An audit event's details as people read them. A name, such as `teamName`, stands in for its id. */
export function shownDetails(details: Record<string, unknown>): [string, unknown][] {
  const isName = (key: string): boolean =>
    key.endsWith('Name') && key.slice(0, -'Name'.length) in details;
  // This sum also counts those who had no team to move from.
  const isSum = (key: string): boolean => key === 'membersMoved' && 'membersPlaced' in details;
  return Object.entries(details)
    .filter(([key]) => !isName(key) && !isSum(key))
    .map(([key, value]) => [key, details[`${key}Name`] ?? value]);
}
