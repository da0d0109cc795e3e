import { TABLE_FORMATS } from '@holdout/formats';
import { Option, type Command } from 'commander';
import {
  addVerb,
  fieldOption,
  lazily,
  onOneBoard,
  paged,
  wholeNumber,
  withScoreView,
} from '../options.js';

export function addBoardCommand(program: Command): void {
  paged(withScoreView(onOneBoard(addVerb(program, 'board', 'print the leaderboard'))))
    .argument('<slug>', 'the benchmark')
    .addOption(
      new Option('--entries <which>', "each team's best, or every public entry").choices([
        'best',
        'all',
      ]),
    )
    .option(
      '--sort <by>',
      "median, mean, a task's name, or a slice as COLUMN=VALUE (default: median)",
    )
    .addOption(
      new Option('--slices', 'list the slices that it can be ranked by').conflicts('format'),
    )
    .addOption(
      new Option('--reveal <n>', 'the board as of a past reveal, the first being 1')
        .argParser(wholeNumber)
        .conflicts(['sealed', 'slices']),
    )
    .option('--search <text>', "only the entries with this in their name or their team's")
    .addOption(fieldOption('only the entries with this answer; they keep their ranks'))
    .addOption(
      new Option('--frontier <budget>', 'only the entries that are best for their budget').choices([
        'parameters',
        'pretrainingTokens',
        'steps',
        'flops',
      ]),
    )
    .addOption(
      new Option('--overview', 'teams against all tracks; --sort then takes a track').conflicts([
        'track',
        'entries',
        'frontier',
        'field',
        'search',
        'slices',
        'reveal',
      ]),
    )
    .addOption(
      new Option('--format <format>', 'print the whole board as a file')
        .choices([...TABLE_FORMATS, 'json'])
        .conflicts(['json', 'limit', 'offset']),
    )
    .action(lazily(() => import('./action.js')));
}
