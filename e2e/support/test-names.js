// Preloaded into a command under test, so that no name under .test goes to a real resolver.
// intranet.test is this machine, and the others do not exist.
import dns from 'node:dns';

const { lookup } = dns;

dns.lookup = (name, options, done) => {
  if (name === 'intranet.test') return lookup('127.0.0.1', options, done);
  if (!name.endsWith('.test')) return lookup(name, options, done);
  process.nextTick(done, Object.assign(new Error(`No such host: ${name}`), { code: 'ENOTFOUND' }));
};
