import type { EventData, Happening, Move } from '@holdout/rules';
import type { ToldEntry } from './told-entries.js';

export interface Wording {
  /** One line of plain text. */
  title: string;
  /** Plain sentences that can stand without the title. An announcement's is its Markdown. */
  text: string;
}

/** As in "2027-03-01 12:00 UTC". */
const timeInWords = (iso: string): string =>
  `${iso.slice(0, iso.slice(17, 19) === '00' ? 16 : 19).replace('T', ' ')} UTC`;

function moveInWords(what: string, { from, to }: Move): string {
  if (to === null) return `It has no ${what} any more.`;
  const before = from === null ? 'It had none before' : `It was ${timeInWords(from)}`;
  return `Its ${what} is now ${timeInWords(to)}. ${before}.`;
}

function wordNewDates(moved: EventData['deadline.moved'], phase: string): Wording {
  const { opens, closes, revealAt, revealEvery } = moved;
  const sentences = [
    `The phase "${phase}" has new dates.`,
    opens && moveInWords('opening date', opens),
    closes && moveInWords('deadline', closes),
    revealAt && moveInWords('reveal date', revealAt),
    revealEvery && `It is now revealed each ${revealEvery}.`,
    revealEvery === null && 'It is no longer revealed on a schedule.',
  ];
  const what = closes ? 'deadline' : opens ? 'opening date' : 'reveal date';
  return {
    title: `The ${what} of the phase "${phase}" has changed`,
    text: sentences.filter(Boolean).join(' '),
  };
}

const BASES = { all: '', public: ' on the public part', private: ' on the private part' };

const scoreInWords = ({ text, basis }: NonNullable<ToldEntry['score']>): string =>
  `${text}${BASES[basis]}`;

/** `phase` is the phase's name. Events of an entry come with it. */
export function wordEvent(event: Happening, phase: string, entry: ToldEntry | null): Wording {
  const who = entry && `"${entry.name}" (${entry.team})`;
  const where = entry && `the phase "${phase}", track "${entry.track}"`;
  const score = entry?.score && scoreInWords(entry.score);
  switch (event.type) {
    case 'entry.scored':
      return {
        title: `New entry: ${who}`,
        text: score
          ? `${who} scored ${score} in ${where}.`
          : `${who} was scored in ${where}. Its score is not public yet.`,
      };
    case 'leader.changed': {
      const caveat = event.data.isBehindBaseline ? ' A baseline ranks higher.' : '';
      return {
        title: `New leader: ${who}`,
        text: `${who} took the lead in ${where}, with ${score}.${caveat}`,
      };
    }
    case 'phase.opened': {
      const { closes } = event.data;
      const until = closes ? ` Its deadline is ${timeInWords(closes)}.` : '';
      return {
        title: `The phase "${phase}" is open`,
        text: `The phase "${phase}" has opened.${until}`,
      };
    }
    case 'phase.closed':
      return {
        title: `The phase "${phase}" has closed`,
        text: `The phase "${phase}" has closed.`,
      };
    case 'phase.revealed':
      return {
        title: `Scores revealed in the phase "${phase}"`,
        text: `Reveal ${event.data.number} of the phase "${phase}" has taken place, and its board shows the revealed scores.`,
      };
    case 'deadline.moved':
      return wordNewDates(event.data, phase);
    case 'version.switched':
      return {
        title: `Correction in the phase "${phase}"`,
        text: `The phase "${phase}" is now scored on version ${event.data.to} of its test set, in place of version ${event.data.from}. Scores and ranks may have changed.`,
      };
    case 'announcement':
      return { title: event.data.title, text: event.data.body };
  }
}
