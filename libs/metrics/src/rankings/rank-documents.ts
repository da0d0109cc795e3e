/**
 * The documents in trec_eval's order: highest score first, and among equal scores the greatest id
 * first, comparing UTF-8 bytes. `scores[i]` belongs to `documents[i]`.
 */
export function rankDocuments(documents: readonly string[], scores: ArrayLike<number>): string[] {
  const order = documents.map((_, at) => at);
  // Most runs are written by falling score, which leaves only the ties to be put in order.
  if (order.some((at) => at > 0 && scores[at] > scores[at - 1])) {
    order.sort((a, b) => scores[b] - scores[a]);
  }
  const ranked = order.map((at) => documents[at]);
  for (let start = 0, end = 1; start < order.length; start = end++) {
    while (end < order.length && scores[order[end]] === scores[order[start]]) end++;
    if (end - start === 1) continue;
    const tied = ranked.slice(start, end).sort((a, b) => compareCodePoints(b, a));
    tied.forEach((document, at) => (ranked[start + at] = document));
  }
  return ranked;
}

/** UTF-8 sorts as code points do. JavaScript's `<` compares UTF-16 units, which differs above U+FFFF. */
function compareCodePoints(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}
