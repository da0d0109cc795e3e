/** A name that is safe in a URL and as a file's. */
export const slugOf = (text: string, otherwise: string): string =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 50)
    .replace(/^-|-$/g, '') || otherwise;

/** Hands out each name once, even to those who ignore punctuation, and numbers the repeats. */
export class Names {
  private readonly taken = new Set<string>();

  take(wanted: string): string {
    for (let count = 1; ; count++) {
      const name = count === 1 ? wanted : `${wanted}-${count}`;
      const key = name.replaceAll('-', '');
      if (this.taken.has(key)) continue;
      this.taken.add(key);
      return name;
    }
  }
}
