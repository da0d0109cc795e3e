import type { AccountMail } from '@holdout/backend';

export interface Message {
  subject: string;
  text: string;
  headers?: Record<string, string>;
  /** The link that was made for it, which is deleted if it does not arrive. */
  linkId?: string;
}

const WORDS: Record<AccountMail, [subject: string, opening: string, aim: string]> = {
  invitation: [
    'You are invited to Holdout',
    'An account has been made for you at',
    'choose your password',
  ],
  confirmation: [
    'Confirm your address',
    'Someone signed up with this address at',
    'confirm it with your password',
  ],
  reset: [
    'Reset your password',
    'Someone asked for a new password for your account at',
    'choose a new password',
  ],
  provider: [
    'Confirm your address',
    'Someone who signed in by OpenID Connect gave this address at',
    'confirm it, if that was you',
  ],
  approval: ['Your account is approved', 'An admin has approved your account at', 'sign in'],
};

/** Plain text that holds nothing a user wrote, since anyone can have it sent to any address. */
export function compose(
  purpose: AccountMail,
  siteUrl: string,
  link?: { url: string; expiresAt: Date },
): Message {
  const [subject, opening, aim] = WORDS[purpose];
  const command = link ? `account redeem '${link.url}'` : `login --url ${siteUrl} --email ADDRESS`;
  const paragraphs = [
    `${opening} ${siteUrl}`,
    `To ${aim}, open this link:`,
    // Alone on its line, so that a mail program takes no punctuation for a part of it.
    link?.url ?? `${siteUrl}/sign-in`,
    // Only a browser can go to the provider.
    purpose !== 'provider' && `Or, in a terminal:\n  holdout ${command}`,
    link &&
      `The link works once, until ${link.expiresAt.toUTCString()}. If you did not expect this message, ignore it.`,
  ];
  return { subject, text: `${paragraphs.filter(Boolean).join('\n\n')}\n` };
}
