// Synthetic questions, for the measurements of the search for duplicates.
const OPENINGS = [
  ...['What is the', 'What is the best way to', 'How do I', 'How can I', 'What are some good'],
  ...['Why do people', 'Which is the best', 'What is the difference between', 'Is it', 'Can'],
];

/** Numbers from 0 to 1 that depend on the seed alone. */
function random(seed: number): () => number {
  let state = Math.imul(seed, 0x2c1b3c6d);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const x = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    return (Math.imul(x ^ (x >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
  };
}

const WORDS = Array.from({ length: 50_000 }, (_, rank) => {
  const next = random(-rank - 1);
  const length = 2 + Math.floor(Math.log10(rank + 1) + 3 * next());
  return Array.from({ length }, () => 'etaoinshrdlcumwfgypb'[Math.floor(20 * next() ** 1.5)]).join(
    '',
  );
});

/** A common opening, and then words by Zipf's law. */
export function question(seed: number, words = 8): string {
  const next = random(seed);
  const opening = OPENINGS[Math.floor(OPENINGS.length * next())];
  const length = words / 2 + Math.floor(words * next());
  const rest = Array.from({ length }, () => WORDS[Math.floor(WORDS.length ** next()) - 1]);
  return `${opening} ${rest.join(' ')}?`;
}

/** Two of a million questions, of which some recur hundreds of times. */
export function pair(row: number): string[] {
  const next = random(row + 1e8);
  return [0, 1].map(() => question(Math.floor(1e6 * next() ** 2)));
}
