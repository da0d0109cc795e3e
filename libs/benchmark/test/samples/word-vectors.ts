export type Vectors = Record<string, number[]>;

export const glove = (vectors: Vectors) =>
  Object.entries(vectors)
    .map(([word, values]) => `${word} ${values.join(' ')}\n`)
    .join('');

const header = (vectors: Vectors) =>
  `${Object.keys(vectors).length} ${Object.values(vectors)[0].length}\n`;

export const word2vecText = (vectors: Vectors) => header(vectors) + glove(vectors);

export const word2vecBinary = (vectors: Vectors, Values: any = Float32Array) =>
  Buffer.concat([
    Buffer.from(header(vectors)),
    ...Object.entries(vectors).flatMap(([word, values]) => [
      Buffer.from(`${word} `),
      Buffer.from(Values.from(values).buffer),
      Buffer.from('\n'),
    ]),
  ]);
