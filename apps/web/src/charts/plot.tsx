import '../ui/charts.css';
import { scaleLinear } from 'd3-scale';
import { useState, type ReactNode } from 'react';
import { hasInterval, isBounded } from '../ui/format.js';

export interface Point {
  id: string;
  name: string;
  x: number;
  median: number;
  interval: number[];
  /** Whether the point is filled, labelled, and joined by the stepped line. */
  isMarked: boolean;
  /** The text of the tooltip. */
  words: string;
}

export interface XAxis {
  /** From 0 at the left to 1 at the right. */
  place: (x: number) => number;
  ticks: (most: number) => [x: number, words: string][];
}

const HEIGHT = 300;
const MARGIN = { left: 44, right: 16, top: 18, bottom: 34 };
const LETTER_WIDTH = 5.8;
const DIGIT_WIDTH = 6.8;

/** Scores with their intervals, against time or cost. */
export function Plot(props: { label: string; points: Point[]; xAxis: XAxis }): ReactNode {
  const { label, points, xAxis } = props;
  const [width, setWidth] = useState(0);
  const [measure] = useState(() => (frame: HTMLDivElement) => {
    const observer = new ResizeObserver(() => setWidth(frame.clientWidth));
    observer.observe(frame);
    return () => observer.disconnect();
  });
  const right = width - MARGIN.right;
  const values = points.flatMap((point) => [point.median, ...point.interval]).filter(isBounded);
  const y = scaleLinear(
    [Math.min(...values), Math.max(...values)],
    [HEIGHT - MARGIN.bottom, MARGIN.top],
  )
    .nice(5)
    .clamp(true);
  const longest = Math.max(...y.ticks(5).map((tick) => y.tickFormat(5)(tick).length));
  const left = Math.max(MARGIN.left, 10 + longest * DIGIT_WIDTH);
  const x = (value: number): number => left + 12 + xAxis.place(value) * (right - left - 24);
  const marked = points.filter(({ isMarked }) => isMarked).toSorted((a, b) => a.x - b.x);
  const steps = marked.map(
    (point, at) => `${at ? 'H' : 'M'}${x(point.x)}${at ? 'V' : ','}${y(point.median)}`,
  );
  return (
    <div ref={measure}>
      <svg className="plot" width="100%" height={HEIGHT} role="img" aria-label={label}>
        {width > 0 && (
          <>
            {y.ticks(5).map((tick) => (
              <g key={tick}>
                <line className="grid" x1={left} x2={right} y1={y(tick)} y2={y(tick)} />
                <text x={left - 6} y={y(tick) + 4} textAnchor="end">
                  {y.tickFormat(5)(tick)}
                </text>
              </g>
            ))}
            {xAxis.ticks(Math.max(2, Math.floor(width / 110))).map(([tick, words]) => (
              <text key={tick} x={x(tick)} y={HEIGHT - 6} textAnchor="middle">
                {words}
              </text>
            ))}
            {steps.length > 0 && <path d={`${steps.join('')}H${right}`} />}
            {points.map(({ id, median, interval, isMarked, words, ...point }) => (
              <g key={id} className={isMarked ? undefined : 'other'}>
                <title>{words}</title>
                {hasInterval({ interval }) && (
                  <line x1={x(point.x)} x2={x(point.x)} y1={y(interval[0])} y2={y(interval[1])} />
                )}
                <circle cx={x(point.x)} cy={y(median)} r={isMarked ? 4.5 : 3.5} />
              </g>
            ))}
            {names(marked, (point) => [x(point.x), y(point.median)], [left, right])}
          </>
        )}
      </svg>
    </div>
  );
}

/**
 * As many names as fit without touching, from the right. Nothing is better and further left than
 * a marked point, so that corner is free for its name.
 */
function names(
  points: Point[],
  place: (point: Point) => number[],
  [left, right]: number[],
): ReactNode {
  const isRising = points.length < 2 || points[0].median < points[points.length - 1].median;
  const taken: { from: number; to: number; y: number }[] = [];
  return points.toReversed().map((point, fromEnd) => {
    const [x, y] = place(point);
    // The end of a name may be all that tells it from another.
    const { name } = point;
    const text = name.length > 28 ? `${name.slice(0, 16)}…${name.slice(-11)}` : name;
    const length = text.length * LETTER_WIDTH;
    const fitsLeft = x - length - 7 > left;
    // The first point may use the opposite corner, which the line leaves free too.
    if (!fitsLeft && (fromEnd < points.length - 1 || x + 7 + length > right)) return null;
    const from = fitsLeft ? x - length - 7 : x + 7;
    const box = { from, to: from + length, y: y + (fitsLeft === isRising ? -7 : 15) };
    const touches = (other: typeof box): boolean =>
      box.from < other.to && box.to > other.from && Math.abs(box.y - other.y) < 14;
    if (taken.some(touches)) return null;
    taken.push(box);
    return (
      <text
        key={point.id}
        className="name"
        x={fitsLeft ? box.to : from}
        y={box.y}
        textAnchor={fitsLeft ? 'end' : 'start'}
      >
        {text}
      </text>
    );
  });
}
