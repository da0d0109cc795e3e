import type { AccountMail } from '@holdout/backend';

export interface Message {
  subject: string;
  text: string;
  headers?: Record<string, string>;
  /** The link that was made for it, which is deleted if it does not arrive. */
  linkId?: string;
}

const SUBJECTS: Record<AccountMail, [subject: string, opening: string]> = {
  invitation: ['You are invited to Holdout', 'An account has been made for you at'],
  confirmation: ['Confirm your address', 'Someone signed up with this address at'],
  reset: ['Reset your password', 'Someone asked for a new password for your account at'],
  approval: ['Your account is approved', 'You can now sign in at'],
};

/** Plain text that holds nothing a user wrote, since anyone can have it sent to any address. */
export function compose(
  purpose: AccountMail,
  siteUrl: string,
  link?: { url: string; expiresAt: Date },
): Message {
  const [subject, opening] = SUBJECTS[purpose];
  const steps = link
    ? [
        `To ${purpose === 'confirmation' ? 'confirm it with' : 'choose'} your password, run:`,
        `  holdout account redeem '${link.url}'`,
        `The link works once, until ${link.expiresAt.toUTCString()}. If you did not expect this message, ignore it.`,
      ]
    : [`  holdout login --url ${siteUrl}`];
  return { subject, text: `${[`${opening} ${siteUrl}`, ...steps].join('\n\n')}\n` };
}
