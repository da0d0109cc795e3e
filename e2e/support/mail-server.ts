import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { eventually, freePort } from './processes.js';

const LOGIN = { username: 'holdout', password: 'p@ss/of the mail server' };

/** Decodes a quoted-printable body. The headers stay as they were sent. */
function unquote(message: string) {
  const end = message.indexOf('\r\n\r\n');
  const [head, body] = [message.slice(0, end), message.slice(end)];
  if (!head.includes('quoted-printable')) return message;
  const byteOf = (_: string, hex: string) => String.fromCharCode(parseInt(hex, 16));
  return head + body.replaceAll('=\r\n', '').replace(/=([0-9A-F]{2})/g, byteOf);
}

/** A real SMTP server on loopback, which wants a password. */
export class MailServer {
  readonly inbox: { to: string; message: string; secure: boolean }[] = [];
  /** The reply code for recipients that it does not take. */
  readonly refusals = new Map<string, number>();
  readonly asked: string[] = [];
  private readonly held = new Map<string, Promise<void>>();
  private server?: SMTPServer;

  /** With a certificate it offers STARTTLS, and takes no password before it. */
  constructor(
    readonly port: number,
    private readonly tls?: { cert: string; key: string },
  ) {}

  static async create() {
    const server = new MailServer(await freePort());
    await server.start();
    return server;
  }

  /** The settings of a site that sends its mail here. */
  get env() {
    return { HOLDOUT_SMTP_URL: this.url, HOLDOUT_MAIL_FROM: 'board@board.example' };
  }

  get url() {
    return `smtp://${LOGIN.username}:${encodeURIComponent(LOGIN.password)}@127.0.0.1:${this.port}`;
  }

  async start() {
    this.server = new SMTPServer({
      ...(this.tls ?? { disabledCommands: ['STARTTLS'] }),
      disableReverseLookup: true,
      closeTimeout: 100,
      onAuth: ({ username, password }, _, done) =>
        username === LOGIN.username && password === LOGIN.password
          ? done(null, { user: username })
          : done(new Error('Wrong password')),
      onRcptTo: ({ address }, _, done) => {
        this.asked.push(address);
        const responseCode = this.refusals.get(address);
        const error = responseCode
          ? Object.assign(new Error(`No ${address}`), { responseCode })
          : null;
        void Promise.resolve(this.held.get(address)).then(() => done(error));
      },
      onData: (stream, { envelope, secure }, done) => {
        text(stream)
          .then(unquote)
          .then((message) => {
            for (const { address } of envelope.rcptTo)
              this.inbox.push({ to: address, message, secure });
            done();
          }, done);
      },
    });
    // A client that distrusts the certificate hangs up, which is an error here.
    this.server.on('error', () => {});
    await once(this.server.listen(this.port, '127.0.0.1'), 'listening');
  }

  async stop() {
    const { server } = this;
    this.server = undefined;
    if (server) await new Promise<void>((resolve) => server.close(resolve));
  }

  /** Leaves the sender of a mail to this address waiting, until the returned function is called. */
  hold(address: string) {
    let release = () => {};
    this.held.set(address, new Promise((resolve) => (release = resolve)));
    return release;
  }

  /** Waits for a message with this in its subject. */
  async receive(address: string, subject: string) {
    const header = new RegExp(`^Subject: .*${subject}`, 'm');
    const { message } = await eventually(() =>
      this.inbox.find(({ to, message }) => to === address && header.test(message)),
    );
    return { message, link: /http\S+#[\w-]+/.exec(message)?.[0] ?? '' };
  }
}
