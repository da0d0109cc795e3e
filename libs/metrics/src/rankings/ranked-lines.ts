const LINE_FEED = 0x0a;

/** Small enough for V8 to keep as an integer. */
const extendHash = (hash: number, code: number): number => (hash * 31 + code) & 0xffffff;

function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = extendHash(hash, text.charCodeAt(at));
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
    const judged = new Set(Array.from(grades.keys(), hashOf));
    const ranked: number[] = [];
    let unseen = grades.size;
    for (let at = 0; at < lines.length && ranked.length < depth && unseen > 0; at++) {
      const start = at;
      let hash = 0;
      for (; at < lines.length; at++) {
        const code = lines.charCodeAt(at);
        if (code === LINE_FEED) break;
        hash = extendHash(hash, code);
      }
      const grade = judged.has(hash) ? grades.get(lines.slice(start, at)) : undefined;
      if (grade !== undefined) unseen--;
      ranked.push(grade ?? unjudged);
    }
    return ranked;
  }
}
