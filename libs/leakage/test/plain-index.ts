// The search for near matches as docs/reference/leakage-checks.md describes it, in maps and arrays.
import { mix } from '../src/duplicates/grams.js';

const { imul } = Math;
const upTo = (length: number) => [...Array(length).keys()];

export const plainNormalise = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim();

/** A text without words equals only itself. */
export const plainKey = (text: string) =>
  plainNormalise(text) || (text.trim() && `\0${text.trim()}`);

function gramsOf(text: string) {
  const characters = [...text];
  return characters.slice(4).map((_, at) => characters.slice(at, at + 5).join(''));
}

const hashOf = (gram: string) =>
  mix([...gram].reduce((hash, one) => imul(hash ^ one.codePointAt(0)!, 0x9e3779b1), 0));

function describeField(key: string) {
  const hashes = gramsOf(key.padEnd(5)).map(hashOf);
  const minHashes = upTo(128).map((at) =>
    hashes.reduce((least, hash) => Math.min(least, imul(hash, mix(at + 1) | 1) >>> 1), 2 ** 31 - 1),
  );
  return {
    key,
    grams: new Set(key.startsWith('\0') ? [] : gramsOf(key)),
    bands: upTo(32).map((band) =>
      minHashes.slice(4 * band, 4 * band + 4).reduce((hash, one) => mix(hash ^ one), band),
    ),
    sketch: minHashes.map((one) => mix(one) & 3),
  };
}
type Field = ReturnType<typeof describeField>;

const described = new Map<string, Field>();
function fieldOf(text: string) {
  if (!described.has(text)) described.set(text, describeField(plainKey(text)));
  return described.get(text)!;
}

const mayBeNear = (a: Field, b: Field) =>
  a.sketch.filter((bits, at) => bits !== b.sketch[at]).length <= 48;

function jaccard(a: Field, b: Field) {
  if (a.key === b.key) return 1;
  const shared = [...a.grams].filter((gram) => b.grams.has(gram)).length;
  return shared && shared / (a.grams.size + b.grams.size - shared);
}

export class PlainIndex {
  bounded = false;
  private readonly texts: Field[][] = [];
  private readonly buckets = new Map<number, { texts: number[]; cursor: number }>();

  constructor(
    private readonly symmetric: boolean,
    private credit: number,
  ) {}

  add(row: string[]) {
    const fields = row.map(fieldOf);
    if (this.numberOf(fields) >= 0) return this.numberOf(fields);
    const choices = this.bucketsOf(fields);
    const crowds = choices.map((buckets) => buckets.flatMap(({ texts }) => texts).length);
    for (const { texts } of choices[crowds.indexOf(Math.min(...crowds))])
      texts.push(this.texts.length);
    return this.texts.push(fields) - 1;
  }

  search(row: string[]) {
    const fields = row.map(fieldOf);
    const orders = this.symmetric ? [fields, fields.toReversed()] : [fields];
    const seen = new Set<number>();
    const hits = orders.flatMap((order, swapped) => {
      const text = this.numberOf(order);
      if (text < 0 || seen.has(text)) return [];
      seen.add(text);
      return { text, equal: true, similarity: 1, swapped: swapped === 1 };
    });

    this.credit += 400;
    const buckets = this.bucketsOf(fields).flat();
    for (const bucket of buckets.sort((a, b) => a.texts.length - b.texts.length)) {
      for (let left = bucket.texts.length; left > 0; left--) {
        if (this.credit <= 0) {
          this.bounded = true;
          return hits;
        }
        this.credit--;
        const text = bucket.texts[bucket.cursor];
        bucket.cursor = (bucket.cursor + 1) % bucket.texts.length;
        if (seen.has(text)) continue;
        seen.add(text);
        const [straight, crossed = 0] = orders.map((order) =>
          this.compare(order, this.texts[text]),
        );
        const similarity = Math.max(straight, crossed);
        if (similarity >= 0.7)
          hits.push({ text, equal: false, similarity, swapped: crossed > straight });
      }
    }
    return hits;
  }

  private compare(fields: Field[], others: Field[]) {
    if (!fields.every((field, at) => mayBeNear(field, others[at]))) return 0;
    this.credit -= 40;
    return Math.min(...fields.map((field, at) => jaccard(field, others[at])));
  }

  private numberOf(fields: Field[]) {
    return this.texts.findIndex((text) => text.every(({ key }, at) => key === fields[at].key));
  }

  private bucketsOf(fields: Field[]) {
    return fields.map(({ bands }, at) =>
      bands.map((band) => {
        const key = this.symmetric ? band : band ^ at;
        if (!this.buckets.has(key)) this.buckets.set(key, { texts: [], cursor: 0 });
        return this.buckets.get(key)!;
      }),
    );
  }
}
