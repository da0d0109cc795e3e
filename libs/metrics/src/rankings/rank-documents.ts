/**
 * The documents in trec_eval's order: highest score first, and among equal scores the greatest id
 * first, comparing UTF-8 bytes. `scores[i]` belongs to `documents[i]`.
 */
export function rankDocuments(documents: readonly string[], scores: ArrayLike<number>): string[] {
  return documents
    .map((_, at) => at)
    .sort((a, b) => scores[b] - scores[a] || compareCodePoints(documents[b], documents[a]))
    .map((at) => documents[at]);
}

/** UTF-8 sorts as code points do. JavaScript's `<` compares UTF-16 units, which differs above U+FFFF. */
function compareCodePoints(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}
