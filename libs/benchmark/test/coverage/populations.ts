/** Synthetic examples, each with a system's prediction, for every kind of data. */
export type Random = () => number;

/** `ease` is normal about 0 and shared by a cluster. It is 0 for examples that stand alone. */
export type Draw = (random: Random, ease: number) => { gold: unknown; predicted: unknown };

export const normal = (random: Random) =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

const below = (random: Random, count: number) => Math.floor(random() * count);
const listOf = <Item>(length: number, item: (at: number) => Item) =>
  Array.from({ length }, (_, at) => item(at));

/** A chance whose log odds are moved by `ease`. */
const eased = (chance: number, ease: number) => 1 / (1 + (1 / chance - 1) * Math.exp(-ease));

export const even = (count: number) => listOf(count, () => 1);
export const zipf = (count: number) => listOf(count, (rank) => 1 / (rank + 1));

function picker(weights: number[]) {
  let total = 0;
  const ends = weights.map((weight) => (total += weight));
  return (random: Random) => {
    const point = random() * total;
    return ends.findIndex((end) => point < end);
  };
}

/** The system knows the class with this chance, and otherwise guesses by the classes' sizes. */
export function classes(sizes: number[], knows: number): Draw {
  const pick = picker(sizes);
  return (random, ease) => {
    const gold = pick(random);
    return { gold, predicted: random() < eased(knows, ease) ? gold : pick(random) };
  };
}

/** Groups of `fewest` to `most` examples of two classes. A group's examples are alike in difficulty. */
export function groups(fewest: number, most: number, right: number): Draw {
  return (random, ease) => {
    const chance = eased(right, ease + normal(random));
    const label = below(random, 2);
    const gold = listOf(fewest + below(random, most - fewest + 1), () => label);
    return { gold, predicted: gold.map((one) => (random() < chance ? one : 1 - one)) };
  };
}

/**
 * A normal signal for each class is higher by `lift` for the true one. The system gives the true
 * probabilities, or overconfident ones if `sharpness` is above 1.
 */
export function probabilities(sizes: number[], lift: number, sharpness = 1): Draw {
  const pick = picker(sizes);
  return (random, ease) => {
    const gold = pick(random);
    const odds = sizes.map((size, label) => {
      const signal = normal(random) + (label === gold ? lift + ease / 4 : 0);
      return (size * Math.exp(lift * signal)) ** sharpness;
    });
    const total = odds.reduce((sum, one) => sum + one, 0);
    return { gold, predicted: odds.map((one) => one / total) };
  };
}

/** Grades from 0, which the system misses by normal noise. */
export function grades(count: number, noise: number): Draw {
  return (random) => {
    const gold = below(random, count);
    const guess = Math.round(gold + noise * normal(random));
    return { gold, predicted: Math.max(0, Math.min(count - 1, guess)) };
  };
}

/** Gold and prediction are normal with this correlation, and then reshaped. */
export function numbers(correlation: number, reshape = (value: number) => value): Draw {
  return (random, ease) => {
    const gold = normal(random);
    const noise = Math.sqrt(1 - correlation ** 2) * Math.exp(-ease / 4) * normal(random);
    return { gold: reshape(gold), predicted: reshape(correlation * gold + noise) };
  };
}

/** Both values are divided by one chi variable, which gives Student's tails. */
export function heavyTailed(draw: Draw, freedom: number): Draw {
  return (random, ease) => {
    const { gold, predicted } = draw(random, ease);
    const scale = Math.hypot(...listOf(freedom, () => normal(random))) / Math.sqrt(freedom);
    return { gold: Number(gold) / scale, predicted: Number(predicted) / scale };
  };
}

/** Ratings in half steps, against cosines that are 0 for the one pair in ten with an unknown word. */
export const wordPairs: Draw = (random, ease) => {
  const { gold, predicted } = numbers(0.7)(random, ease);
  const cosine = Math.tanh(0.4 + Number(predicted) / 4);
  return { gold: Math.round(4 * Number(gold)) / 2, predicted: random() < 0.1 ? 0 : cosine };
};

const word = (random: Random) => Math.floor(36 * 1000 ** random()).toString(36);

/** An answer is right with this chance. Half of the others overlap the gold. */
export function answers(right: number): Draw {
  return (random, ease) => {
    const words = listOf(1 + below(random, 4), () => word(random));
    const wrong = [...(random() < 0.5 ? words : []), word(random), word(random)];
    const predicted = random() < eased(right, ease) ? words : wrong;
    return { gold: [words.join(' ')], predicted: predicted.join(' ') };
  };
}

/** Log-likelihoods of four choices, where the right one leads by about `lift`. A hard question is hard in each repeat. */
export function choices(lift: number, repeats: number): Draw {
  return (random, ease) => {
    const [answer, lengths] = [below(random, 4), listOf(4, () => 10 + below(random, 3))];
    const own = lift + ease + normal(random);
    const ofChoice = (at: number) => normal(random) - lengths[at] + (at === answer ? own : 0);
    return { gold: { answer, lengths }, predicted: listOf(repeats, () => listOf(4, ofChoice)) };
  };
}

/** A number, which is right with about this chance. Other outputs are empty, wrong, or hedge between two. */
export function shortAnswers(right: number, repeats: number): Draw {
  return (random, ease) => {
    const [answer, chance] = [below(random, 1000), eased(right, ease + 1.2 * normal(random))];
    const wrong = ['', `${answer + 1}`, `${answer} or ${answer + 1}`];
    const output = () => (random() < chance ? `${answer}` : wrong[below(random, 3)]);
    return { gold: [`${answer}`], predicted: listOf(repeats, output) };
  };
}

/** Sentences of up to three entities. One that is not found is missed, or given a guessed type. */
export function entities(types: number[], found: number): Draw {
  const pick = picker(types);
  return (random, ease) => {
    const chance = eased(found, ease + normal(random));
    const gold = listOf(below(random, 4), () => `B-T${pick(random)}`);
    const guess = () => (random() < 0.5 ? 'O' : `B-T${pick(random)}`);
    return {
      gold: [...gold, 'O'],
      predicted: [
        ...gold.map((tag) => (random() < chance ? tag : guess())),
        random() < (1 - chance) / 2 ? guess() : 'O',
      ],
    };
  };
}

/** Each label applies with its own chance. The system finds it with the chance `found`, and errs about as often the other way. */
export function labelSets(chances: number[], found: number): Draw {
  return (random, ease) => {
    const chance = eased(found, ease + normal(random));
    const gold = [...chances.keys()].filter((label) => random() < chances[label]);
    const predicted = [...chances.keys()].filter(
      (label) => random() < (gold.includes(label) ? chance : (1 - chance) * chances[label]),
    );
    return { gold, predicted };
  };
}

/** Sentences of uneven length and difficulty, in which a head is right with about this chance. */
export function parses(right: number): Draw {
  return (random, ease) => {
    const chance = eased(right, ease + normal(random));
    const length = Math.ceil(12 * Math.exp(0.6 * normal(random)));
    const gold = listOf(length, (head) => ({ upos: 'X', head, deprel: 'dep' }));
    const predicted = gold.map(({ head }) => ({
      upos: random() < (2 + chance) / 3 ? 'X' : 'NOUN',
      head: random() < chance ? head : head + 2,
      deprel: random() < (2 + chance) / 3 ? 'dep' : 'obj',
    }));
    return { gold, predicted };
  };
}

/** Sentences of uneven length and difficulty. A word that is not kept is mostly replaced, or else dropped. */
export function texts(kept: number): Draw {
  return (random, ease) => {
    const chance = eased(kept, ease + normal(random));
    const words = listOf(Math.ceil(10 * Math.exp(normal(random) / 2)), () => word(random));
    const output = words.flatMap((one) => {
      if (random() < chance) return one;
      return random() < 0.8 ? word(random) : [];
    });
    return { gold: words.join(' '), predicted: output.join(' ') };
  };
}

/** Queries with up to `relevant` graded documents among 30, which score higher by about `lift`. */
export function rankings(relevant: number, lift: number): Draw {
  return (random, ease) => {
    const grades = listOf(1 + below(random, relevant), () => 1 + below(random, 3));
    const own = lift + ease + normal(random) / 2;
    const scores = listOf(30, (at) => normal(random) + (at < grades.length ? own : 0));
    const ranked = [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
    return { gold: { ...grades }, predicted: ranked.map(String) };
  };
}

/** Documents whose lengths are log-normal with this spread, at about 3 nats a word. */
export function likelihoods(spread: number): Draw {
  return (random, ease) => {
    const words = Math.ceil(200 * Math.exp(spread * normal(random)));
    const nats = 3 * Math.exp((normal(random) - ease) / 8);
    return {
      gold: { words, bytes: Math.round(words * (5 + random())) },
      predicted: { logprob: -nats * words, tokens: Math.round(words * (1.2 + random() / 5)) },
    };
  };
}
