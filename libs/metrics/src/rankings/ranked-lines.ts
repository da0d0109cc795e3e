/** A hash of an id's length and last characters, in which the ids of a collection differ most. */
function hashOf(text: string, start: number, end: number): number {
  let hash = (end - start) & 0xff;
  for (let at = Math.max(start, end - 4); at < end; at++) hash = hash * 31 + text.charCodeAt(at);
  return hash;
}

/** A ranking that its reader has checked: distinct document ids, best first, one a line. */
export class RankedLines {
  constructor(private readonly lines: string) {}

  /**
   * The grades of the first `depth` documents, or of fewer if no judged one is left to find. A run has
   * millions and few are judged, so a line is cut out only if it has the hash of a judged id.
   */
  graded(grades: ReadonlyMap<string, number>, depth: number, unjudged: number): number[] {
    const { lines } = this;
    const judged = new Set(Array.from(grades.keys(), (id) => hashOf(id, 0, id.length)));
    const ranked: number[] = [];
    let unseen = grades.size;
    for (let start = 0; start < lines.length && ranked.length < depth && unseen > 0;) {
      let end = lines.indexOf('\n', start);
      if (end < 0) end = lines.length;
      const mayBeJudged = judged.has(hashOf(lines, start, end));
      const grade = mayBeJudged ? grades.get(lines.slice(start, end)) : undefined;
      if (grade !== undefined) unseen--;
      ranked.push(grade ?? unjudged);
      start = end + 1;
    }
    return ranked;
  }
}
