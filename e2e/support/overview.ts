/** A board's entry, as the overview must have it. The id of a team that is not shown is its row's own. */
export const asCell = ({ rank, rankRange, submissionId, name, score, team, baseline }: any) => ({
  ...{ rank, rankRange, submissionId, name },
  score: { median: score.median, interval: score.interval },
  team: baseline ? team.name : team,
});

/** One track's cells from top to bottom, each with its row's team. */
export const columnOf = ({ rows }: any, track: string) =>
  rows
    .filter(({ tracks }) => Object.hasOwn(tracks, track))
    .map(({ tracks, team, baseline }) => ({ ...tracks[track], team: baseline ? team.name : team }));
