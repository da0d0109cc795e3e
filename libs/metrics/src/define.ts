import type { DataKind, Metric, MetricTraits, OptionValue } from './metric.js';
import { Options } from './options.js';

export interface MetricDefinition<Kind extends DataKind> extends MetricTraits<Kind> {
  create(options: Readonly<Record<string, unknown>>): Metric<Kind>;
}

/** `configure` reads the metric's options and returns its `prepare`. */
export function defineMetric<Kind extends DataKind>(
  traits: MetricTraits<Kind>,
  configure: (options: Options) => Metric<Kind>['prepare'],
): MetricDefinition<Kind> {
  return {
    ...traits,
    create(given) {
      const reader = new Options(traits.id, given);
      const prepare = configure(reader);
      const options = reader.finish();
      const settings = Object.entries({ version: traits.version, ...options });
      const signature = [traits.id, ...settings.map(([name, value]) => `${name}:${spell(value)}`)];
      return { ...traits, options, signature: signature.join('|'), prepare };
    },
  };
}

/** Quotes whatever could pass for the signature's own punctuation. */
function spell(value: OptionValue): string {
  if (value === null) return 'default';
  if (typeof value === 'object') return `[${value.map(spell).join(',')}]`;
  return /^[\w.+-]+$/.test(String(value)) ? String(value) : JSON.stringify(value);
}
