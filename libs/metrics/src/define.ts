import type { DataKind, Metric, MetricTraits, OptionValue } from './metric.js';
import { Options } from './options.js';

export interface MetricDefinition<Kind extends DataKind> extends MetricTraits<Kind> {
  /** `id` is the listed one, with a number in place of any `K`. */
  create(options: Readonly<Record<string, unknown>>, id: string): Metric<Kind>;
}

type Configured<Kind extends DataKind> = Pick<Metric<Kind>, 'prepare' | 'words' | 'answers'>;

/**
 * `configure` reads the metric's options and returns its `prepare`, alone or with its `words` or `answers`.
 * `cutoff` is the id's K, or Infinity.
 */
export function defineMetric<Kind extends DataKind>(
  traits: MetricTraits<Kind>,
  configure: (options: Options, cutoff: number) => Configured<Kind>['prepare'] | Configured<Kind>,
): MetricDefinition<Kind> {
  return {
    ...traits,
    create(given, id) {
      const reader = new Options(id, given);
      const made = configure(reader, Number(id.split('@')[1] ?? Infinity));
      const configured = typeof made === 'function' ? { prepare: made } : made;
      const options = reader.finish();
      const settings = Object.entries({ version: traits.version, ...options });
      const signature = [id, ...settings.map(([name, value]) => `${name}:${spell(value)}`)];
      return { ...traits, id, options, signature: signature.join('|'), ...configured };
    },
  };
}

/** Quotes whatever could pass for the signature's own punctuation. */
function spell(value: OptionValue): string {
  if (value === null) return 'default';
  if (typeof value === 'object') return `[${value.map(spell).join(',')}]`;
  return /^[\w.+-]+$/.test(String(value)) ? String(value) : JSON.stringify(value);
}
