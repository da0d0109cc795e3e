/** Numbers ids by their first appearance, and blanks times and secrets, which differ in any two runs. */
export function normaliser() {
  const seen: string[] = [];
  return (text: string) =>
    text
      .replace(
        /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g,
        (id) => `id${seen.includes(id) ? seen.indexOf(id) : seen.push(id) - 1}`,
      )
      .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, 'time')
      .replace(/holdout-canary-[\da-f]{32}/g, 'canary')
      .replace(/team_[\w-]{43}/g, 'code');
}
