const IRREGULAR = new Map([
  ...pairs(
    'skies>sky dying>die lying>lie tying>tie innings>inning outings>outing cannings>canning',
  ),
  ...'sky news inning outing canning howe proceed exceed succeed'
    .split(' ')
    .map((word): [string, string] => [word, word]),
]);

const PLURALS = suffixRules('sses>ss ies>i ss>ss s>');
const DOUBLE_SUFFIXES = suffixRules(
  'ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble alli>al entli>ent eli>e ' +
    'ousli>ous ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous ' +
    'aliti>al iviti>ive biliti>ble fulli>ful logi>log',
);
const DERIVING_SUFFIXES = suffixRules('icate>ic ative> alize>al iciti>ic ical>ic ful> ness>');
const LAST_SUFFIXES = suffixRules(
  'al> ance> ence> er> ic> able> ible> ant> ement> ment> ent> ion> ou> ism> ate> iti> ous> ive> ize>',
);

const STEPS: ((word: string) => string)[] = [
  (word) => (word.length === 4 && endsIn(word, 'ies') ? word.slice(0, -1) : PLURALS(word)),
  withoutTense,
  (word) =>
    word.length > 2 && endsIn(word, 'y') && shape(word.slice(0, -1)).endsWith('c')
      ? `${word.slice(0, -1)}i`
      : word,
  (word) => (endsIn(word, 'alli') && measure(word.slice(0, -4)) > 0 ? word.slice(0, -2) : word),
  (word) =>
    DOUBLE_SUFFIXES(word, (rest, suffix) => measure(suffix === 'logi' ? `${rest}l` : rest) > 0),
  (word) => DERIVING_SUFFIXES(word, (rest) => measure(rest) > 0),
  (word) =>
    LAST_SUFFIXES(
      word,
      (rest, suffix) => measure(rest) > 1 && (suffix !== 'ion' || /[st]$/.test(rest)),
    ),
  withoutFinalE,
  (word) => (endsIn(word, 'll') && measure(word.slice(0, -1)) > 1 ? word.slice(0, -1) : word),
];

/** Porter's stemmer with NLTK's extensions, for a word of lower-case ASCII letters and digits. */
export function porterStem(word: string): string {
  return IRREGULAR.get(word) ?? STEPS.reduce((stem, step) => step(stem), word);
}

function withoutTense(word: string): string {
  if (endsIn(word, 'ied')) return word.slice(0, word.length === 4 ? -1 : -2);
  if (endsIn(word, 'eed')) return measure(word.slice(0, -3)) > 0 ? word.slice(0, -1) : word;
  if (!endsIn(word, 'ed') && !endsIn(word, 'ing')) return word;

  const rest = word.slice(0, endsIn(word, 'ed') ? -2 : -3);
  const letters = shape(rest);
  if (!letters.includes('v')) return word;
  if (/(at|bl|iz)$/.test(rest)) return `${rest}e`;
  if (rest.at(-1) === rest.at(-2) && letters.endsWith('c')) {
    return /[lsz]$/.test(rest) ? rest : rest.slice(0, -1);
  }
  return measure(rest) === 1 && isShort(rest) ? `${rest}e` : rest;
}

function withoutFinalE(word: string): string {
  if (!endsIn(word, 'e')) return word;
  const rest = word.slice(0, -1);
  const m = measure(rest);
  return m > 1 || (m === 1 && !isShort(rest)) ? rest : word;
}

/** A y is a vowel after a consonant. */
const isVowel = (letter: string, isAfterConsonant: boolean): boolean =>
  letter === 'a' ||
  letter === 'e' ||
  letter === 'i' ||
  letter === 'o' ||
  letter === 'u' ||
  (letter === 'y' && isAfterConsonant);

/** `v` for each vowel and `c` for each consonant. */
function shape(word: string): string {
  let letters = '';
  let last = '';
  for (const letter of word) {
    last = isVowel(letter, last === 'c') ? 'v' : 'c';
    letters += last;
  }
  return letters;
}

/** Porter's m: how often a consonant follows a vowel. */
function measure(word: string): number {
  let m = 0;
  let wasVowel = false;
  for (let at = 0; at < word.length; at++) {
    const vowel = isVowel(word[at], at > 0 && !wasVowel);
    if (wasVowel && !vowel) m++;
    wasVowel = vowel;
  }
  return m;
}

function isShort(word: string): boolean {
  const letters = shape(word);
  return letters === 'vc' || (letters.endsWith('cvc') && !/[wxy]$/.test(word));
}

/** Only the first suffix that fits is tried: if the rest fails the condition, the word stays. */
function suffixRules(
  rules: string,
): (word: string, condition?: (rest: string, suffix: string) => boolean) => string {
  // Wherever two suffixes fit, the longer is listed first.
  const byLastLetter = Array.from({ length: 128 }, (): [string, string][] => []);
  for (const rule of pairs(rules)) byLastLetter[lastCode(rule[0])].push(rule);
  return (word, condition) => {
    for (const rule of byLastLetter[lastCode(word)]) {
      if (!word.endsWith(rule[0])) continue;
      const rest = word.slice(0, -rule[0].length);
      return !condition || condition(rest, rule[0]) ? rest + rule[1] : word;
    }
    return word;
  };
}

/** Most words differ in the last letter, which is far quicker to see than to call `endsWith`. */
function endsIn(word: string, suffix: string): boolean {
  return lastCode(word) === lastCode(suffix) && word.endsWith(suffix);
}

function lastCode(word: string): number {
  return word.charCodeAt(word.length - 1) & 127;
}

function pairs(rules: string): [string, string][] {
  return rules.split(' ').map((rule) => rule.split('>') as [string, string]);
}
