import type { PresetTask } from './preset.js';

/** German to English. With a German file as `gold` it scores the other direction. */
export const multi30k: PresetTask[] = [
  {
    name: 'Multi30k',
    aliases: [],
    type: 'generation',
    metrics: [{ id: 'bleu' }],
    report: [{ id: 'chrf' }],
    knownSizes: { dev: 1014, test: 1000 },
    goldNames: ['test_2016_flickr.en', 'test2016.en', 'val.en'],
  },
];
