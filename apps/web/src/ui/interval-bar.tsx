import './charts.css';
import { scaleLinear, type ScaleLinear } from 'd3-scale';
import type { ReactElement, ReactNode } from 'react';
import { hasInterval, isBounded } from './format.js';

/** From a score to a percentage of a cell's width, so that nothing needs measuring. */
export type Scale = ScaleLinear<number, number>;

export function scaleOver(values: number[]): Scale {
  const bounded = values.filter(isBounded);
  const [low, high] = bounded.length > 0 ? [Math.min(...bounded), Math.max(...bounded)] : [0, 0];
  return scaleLinear(low < high ? [low, high] : [low - 1, high + 1], [6, 94]);
}

const at = (scale: Scale, value: number): string => `${Math.min(100, Math.max(0, scale(value)))}%`;

/** About three ticks, and never one alone, which would show no scale. */
const tickCount = (scale: Scale): number => (scale.ticks(3).length > 1 ? 3 : 5);

interface Props {
  scale: Scale;
  value: number;
  interval: number[];
  /** The seeds' scores, drawn as small rings. */
  seeds?: number[];
  /** The value at which a dashed line is drawn. */
  reference?: number;
  /** The text for screen readers. Leave it out if the numbers are printed beside the bar. */
  label?: string;
}

/** A value with its interval, if it has one. An end that lies beyond the scale has no cap. */
export function IntervalBar({ scale, value, interval, seeds, reference, label }: Props): ReactNode {
  const isInside = (point: number): boolean => scale(point) >= 0 && scale(point) <= 100;
  const middle = seeds ? 8 : 11;
  const vertical = (
    x: number,
    y1: number,
    y2: number,
    key: number,
    className?: string,
  ): ReactNode => (
    <line key={key} className={className} x1={at(scale, x)} x2={at(scale, x)} y1={y1} y2={y2} />
  );
  return (
    <svg
      className="bar"
      {...(label ? { role: 'img', 'aria-label': label } : { 'aria-hidden': true })}
    >
      {label && <title>{label}</title>}
      {scale.ticks(tickCount(scale)).map((tick) => vertical(tick, -12, 34, tick, 'grid'))}
      {reference !== undefined && vertical(reference, -8, 30, reference, 'reference')}
      {hasInterval({ interval }) && (
        <line x1={at(scale, interval[0])} x2={at(scale, interval[1])} y1={middle} y2={middle} />
      )}
      {interval
        .filter(isBounded)
        .filter(isInside)
        .map((end, side) => vertical(end, middle - 4, middle + 4, side))}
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

/** The head of a column of bars: its title above the axis. */
export function barsHead(title: string, scale: Scale, className = 'wide'): ReactElement {
  const spell = scale.tickFormat(tickCount(scale));
  return (
    <th scope="col" className={className}>
      {title}
      <svg className="bar axis" aria-hidden>
        {scale.ticks(tickCount(scale)).map((tick) => (
          <text key={tick} x={at(scale, tick)} y={11} textAnchor="middle">
            {spell(tick)}
          </text>
        ))}
      </svg>
    </th>
  );
}
