/** What to do about each way in which TLS with the mail server fails. */
export const MAIL_TLS_REMEDIES: Record<string, string | undefined> = {
  ETLS: 'The mail server does not take STARTTLS. Give HOLDOUT_SMTP_URL a port that does, usually 587, or use smtps:// with port 465.',
  'mail-certificate':
    "The mail server's certificate is not trusted. It must be valid for the host in HOLDOUT_SMTP_URL. For a private CA, name its PEM file in NODE_EXTRA_CA_CERTS.",
};

/** The code of an error from nodemailer, which gives a bad certificate that of any socket error. */
export function mailFaultOf(error: unknown): string {
  const { code = 'unknown', message } = error as NodeJS.ErrnoException;
  return code === 'ESOCKET' && message.includes('certificate') ? 'mail-certificate' : code;
}
