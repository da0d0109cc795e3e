import { escapeMarkup, formatScore } from '@holdout/formats';
import type { SubmissionView } from '../../submissions/submissions.schemas.js';
import type { Place } from './places.schemas.js';

const LONGEST_TITLE = 40;
const PADDING = 6;

/** A text's rough width in Verdana at 11 px. `textLength` then makes any font fit. */
function widthOf(text: string): number {
  const widths = Array.from(text, (sign) => {
    if (/[ ijlrtfI.,:;'|!()·-]/.test(sign)) return 4;
    return /[mwMW\u2e80-\u{10ffff}]/u.test(sign) ? 11 : 7;
  });
  return widths.reduce((sum: number, width) => sum + width, 0);
}

function shortened(title: string): string {
  const signs = Array.from(title);
  return signs.length > LONGEST_TITLE
    ? `${signs.slice(0, LONGEST_TITLE - 1).join('')}…`
    : signs.join('');
}

function messageOf({ status, result, late }: SubmissionView, { place }: Place): string {
  if (!result) return status === 'scored' ? 'sealed' : 'not scored';
  const parts = [formatScore(result.score.median, result.precision)];
  if (place) {
    const ranks = [...new Set(place.rankRange ?? [place.rank])].join('–');
    parts.push(`rank ${ranks}${place.entries === 'all' ? ' of all entries' : ''}`);
  }
  if (late) parts.push('late');
  if (result.basis === 'public') parts.push('provisional');
  return parts.join(' · ');
}

/** The badge uses attributes and no style sheet, which its content security policy would block. */
export function badge(title: string, submission: SubmissionView, place: Place): string {
  const texts = [shortened(title), messageOf(submission, place)];
  const [left, right] = texts.map((text) => widthOf(text) + 2 * PADDING);
  const label = escapeMarkup(texts.join(': '));
  const half = (text: string, x: number, width: number, fill: string): string =>
    `<rect x="${x}" width="${width}" height="20" fill="${fill}"/>` +
    `<text x="${x + PADDING}" y="14" fill="#fff" textLength="${width - 2 * PADDING}" lengthAdjust="spacingAndGlyphs">${escapeMarkup(text)}</text>`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${left + right}" height="20" role="img" aria-label="${label}">`,
    `<title>${label}</title>`,
    `<clipPath id="round"><rect width="${left + right}" height="20" rx="3"/></clipPath>`,
    '<g clip-path="url(#round)" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">',
    half(texts[0], 0, left, '#444b55'),
    half(texts[1], left, right, submission.result ? '#1f5fbf' : '#6b7280'),
    '</g></svg>',
  ].join('');
}
