import { hasRefusedAddress, mayConnectTo } from '../src/outbox/address-rule.js';

// The rule is a pure function. Nothing here connects to an address or resolves a name.

const words = (text: string) => text.trim().split(/\s+/);

const PRIVATE_V4 = words(`
  0.0.0.0 0.1.2.3 10.0.0.0 10.255.255.255 100.64.0.0 100.127.255.255 127.0.0.1 127.255.255.254
  169.254.0.1 169.254.255.255 172.16.0.0 172.31.255.255 192.0.0.1 192.0.2.1 192.168.0.1
  198.18.0.1 198.51.100.1 203.0.113.1 224.0.0.1 240.0.0.1 255.255.255.255`);
const PUBLIC_V4 = words(`
  9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 128.0.0.1 169.253.255.255 172.15.255.255
  172.32.0.0 192.169.0.0 223.255.255.255`);

it.each(PRIVATE_V4)('refuses %s, however IPv6 wraps it', (ip) => {
  for (const prefix of ['', '::ffff:', '::', '64:ff9b::', '::ffff:0:'])
    expect([prefix, mayConnectTo(prefix + ip, [])]).toEqual([prefix, false]);
});

it.each(PUBLIC_V4)('allows %s, also mapped or behind NAT64', (ip) => {
  for (const prefix of ['', '::ffff:', '64:ff9b::'])
    expect(mayConnectTo(prefix + ip, [])).toBe(true);
  expect(mayConnectTo(`::${ip}`, [])).toBe(false);
});

it.each(
  words(`
    :: ::1 0:0:0:0:0:0:0:1 ::ffff:7f00:1 fe80::1 fe80::1%eth0 fec0::1 fc00::1 fdff::1 ff02::1 100::1
    2001::1 2001:db8::1 2002:7f00:1::1 64:ff9b:1::a00:1 4000::1 localhost 127.1`),
)('refuses %s', (ip) => expect(mayConnectTo(ip, [])).toBe(false));

it('allows a global IPv6 address', () => expect(mayConnectTo('2a00::1', [])).toBe(true));

it('allows what the operator lists, and no more', () => {
  const allowed = (ip: string) => mayConnectTo(ip, ['127.0.0.1', '10.1.0.0/16', 'fd00::/8']);
  const listed = words('127.0.0.1 ::ffff:127.0.0.1 10.1.255.255 fd12::1');
  const others = words('127.0.0.2 ::1 10.2.0.0 169.254.0.1 fc00::1');
  expect([...listed, ...others].filter(allowed)).toEqual(listed);
});

it.each(
  words(
    '127.1 2130706433 0x7f.0.0.1 0177.0.0.1 127.0.0.1. ①②⑦.0.0.1 0 [::1] [::ffff:10.0.0.1] a.example@10.0.0.1',
  ),
)('sees the address in http://%s', (host) =>
  expect(hasRefusedAddress(new URL(`http://${host}/hook`), [])).toBe(true),
);

it('leaves a name to be judged when it is resolved', () =>
  expect(hasRefusedAddress(new URL('https://hooks.example/a'), [])).toBe(false));
