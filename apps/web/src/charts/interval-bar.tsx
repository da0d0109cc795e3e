import './charts.css';
import { scaleLinear, type ScaleLinear } from 'd3-scale';
import type { ReactNode } from 'react';

/** From a score to a percentage of a cell's width, so that nothing needs measuring. */
export type Scale = ScaleLinear<number, number>;

export const isBounded = (value: number): boolean => Math.abs(value) < Number.MAX_VALUE;

export function scaleOver(values: number[]): Scale {
  const bounded = values.filter(isBounded);
  const [low, high] = bounded.length > 0 ? [Math.min(...bounded), Math.max(...bounded)] : [0, 0];
  return scaleLinear(low < high ? [low, high] : [low - 1, high + 1], [6, 94]);
}

const at = (scale: Scale, value: number): string => `${Math.min(100, Math.max(0, scale(value)))}%`;

interface Props {
  scale: Scale;
  value: number;
  interval: number[];
  /** Drawn as small rings. */
  seeds?: number[];
  /** Where a dashed line crosses. */
  reference?: number;
  /** The same in words, unless they stand beside it. */
  label?: string;
}

/** A value with its interval. An end that lies beyond the scale has no cap. */
export function IntervalBar({ scale, value, interval, seeds, reference, label }: Props): ReactNode {
  const isInside = (point: number): boolean => scale(point) >= 0 && scale(point) <= 100;
  const middle = seeds ? 8 : 11;
  return (
    <svg
      className="bar"
      {...(label ? { role: 'img', 'aria-label': label } : { 'aria-hidden': true })}
    >
      {label && <title>{label}</title>}
      {scale.ticks(3).map((tick) => (
        <line
          key={tick}
          className="grid"
          x1={at(scale, tick)}
          x2={at(scale, tick)}
          y1={-12}
          y2={34}
        />
      ))}
      {reference !== undefined && (
        <line
          className="reference"
          x1={at(scale, reference)}
          x2={at(scale, reference)}
          y1={-8}
          y2={30}
        />
      )}
      <line x1={at(scale, interval[0])} x2={at(scale, interval[1])} y1={middle} y2={middle} />
      {interval.filter(isInside).map((end, side) => (
        <line key={side} x1={at(scale, end)} x2={at(scale, end)} y1={middle - 4} y2={middle + 4} />
      ))}
      {isInside(value) ? (
        <circle cx={at(scale, value)} cy={middle} r={3.5} />
      ) : (
        <text x={at(scale, value)} y={middle + 4} textAnchor={scale(value) < 0 ? 'start' : 'end'}>
          {scale(value) < 0 ? '← off scale' : 'off scale →'}
        </text>
      )}
      {seeds?.map((seed, run) => (
        <circle key={run} className="seed" cx={at(scale, seed)} cy={19} r={2.75} />
      ))}
    </svg>
  );
}

/** For the head of a column of bars. */
export function Axis({ scale }: { scale: Scale }): ReactNode {
  const spell = scale.tickFormat(3);
  return (
    <svg className="bar axis" aria-hidden>
      {scale.ticks(3).map((tick) => (
        <text key={tick} x={at(scale, tick)} y={11} textAnchor="middle">
          {spell(tick)}
        </text>
      ))}
    </svg>
  );
}
