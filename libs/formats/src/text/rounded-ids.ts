/** A spreadsheet keeps 15 digits of a number and a float 17. They show a long one as 1.29403E+18. */
const ROUNDED = /^(\d([.,]\d+)?e\+(0[5-9]|[1-9]\d)|\d{15,17}0{2,}([.,]0+)?)$/i;

/** Whether an id has the form of a long number that lost its last digits. A true id may, by chance. */
export const looksRounded = (id: string): boolean => ROUNDED.test(id);

export const KEEP_IDS_AS_TEXT =
  'Write the file again from the original ids, and keep them as text: `dtype=str` in pandas, ' +
  'strings in JSON, a Text column in a spreadsheet.';

/** What to add to a message about a repeated id. It quotes nothing, so it suits a gold file too. */
export const hintOfRounding = (id: string): string =>
  looksRounded(id) ? ` The id looks rounded, as by a spreadsheet. ${KEEP_IDS_AS_TEXT}` : '';
