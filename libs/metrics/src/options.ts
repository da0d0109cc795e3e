import { MetricError, type OptionValue } from './metric.js';

export const isLabel = (value: unknown): value is string | number | boolean =>
  typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);

/** Checks a metric's options as the metric asks for them, and keeps what they came to. */
export class Options {
  private readonly settled: Record<string, OptionValue> = {};
  private readonly unset: string[] = [];

  constructor(
    private readonly metric: string,
    private readonly given: Readonly<Record<string, unknown>>,
  ) {}

  /** One of `choices`; the first is the default. */
  choice<const Choice extends string | number | boolean>(
    name: string,
    choices: readonly Choice[],
  ): Choice {
    const value = this.given[name] ?? choices[0];
    const choice = choices.find((candidate) => candidate === value);
    if (choice === undefined) throw this.invalid(name, `one of ${choices.join(', ')}`);
    return this.settle(name, choice);
  }

  /**
   * One of `choices`, or undefined if it is not given or is `standard`. Then it stays out of the
   * options and the signature, so a metric can gain it without changing those that are stored.
   */
  optional<const Choice extends string>(
    name: string,
    choices: readonly Choice[],
    standard?: Choice,
  ): Choice | undefined {
    if ((this.given[name] ?? standard) !== standard) return this.choice(name, choices);
    this.unset.push(name);
    return undefined;
  }

  /** Any text, or undefined if it is not given. Then it stays out of the signature too. */
  optionalText(name: string): string | undefined {
    const value = this.given[name];
    if (typeof value === 'string') return this.settle(name, value);
    if (value !== undefined) throw this.invalid(name, 'text');
    this.unset.push(name);
    return undefined;
  }

  integer(name: string, fallback: number, min: number, max: number): number {
    const value = this.given[name] ?? fallback;
    if (typeof value !== 'number' || !Number.isInteger(value) || value < min || value > max) {
      throw this.invalid(name, `a whole number from ${min} to ${max}`);
    }
    return this.settle(name, value);
  }

  label(name: string, fallback: string): string {
    const value = this.given[name] ?? fallback;
    if (!isLabel(value)) throw this.invalid(name, 'one label');
    return this.settle(name, String(value));
  }

  /** A list of labels, or null if none is given. */
  labels(name: string): readonly string[] | null {
    const value = this.given[name] ?? null;
    if (value === null) return this.settle(name, null);
    const labels = Array.isArray(value) && value.every(isLabel) ? value.map(String) : [];
    if (labels.length === 0 || new Set(labels).size < labels.length) {
      throw this.invalid(name, 'a list of one or more different labels');
    }
    return this.settle(name, labels);
  }

  /** Every option that the metric asked for. Any other that was given is an error. */
  finish(): Record<string, OptionValue> {
    const known = [...Object.keys(this.settled), ...this.unset];
    for (const [name, value] of Object.entries(this.given)) {
      if (value === undefined || known.includes(name)) continue;
      const hint = known.length > 0 ? `Its options are ${known.join(', ')}.` : 'It has none.';
      throw new MetricError(`${this.metric} has no option "${name}". ${hint}`, name);
    }
    return this.settled;
  }

  private settle<Value extends OptionValue>(name: string, value: Value): Value {
    this.settled[name] = value;
    return value;
  }

  private invalid(name: string, expected: string): MetricError {
    return new MetricError(`The option "${name}" of ${this.metric} must be ${expected}.`, name);
  }
}
