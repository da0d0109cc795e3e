import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

/** All IPv6 addresses that are routed on the internet. The rest is special or unassigned. */
const GLOBAL_UNICAST = ipaddr.parseCIDR('2000::/3');
/** NAT64 carries an IPv4 address in the last four bytes. It is how an IPv6-only network reaches one. */
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');

type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** The IPv4 address that an IPv6 address stands for, or else the address itself. */
function destinationOf(text: string): Address {
  // The URL parser's spelling, since ipaddr.js reads ::a.b.c.d as if it were ::ffff:a.b.c.d.
  const spelt = isIP(text) === 6 ? new URL(`http://[${text}]`).hostname.slice(1, -1) : text;
  const address = ipaddr.process(spelt);
  const isTranslated = address.kind() === 'ipv6' && address.match(NAT64);
  return isTranslated ? ipaddr.fromByteArray(address.toByteArray().slice(12)) : address;
}

const isPublic = (address: Address): boolean =>
  address.range() === 'unicast' && (address.kind() === 'ipv4' || address.match(GLOBAL_UNICAST));

function isListed(address: Address, ranges: string[]): boolean {
  return ranges.some((range) => {
    const [start, bits] = range.includes('/') ? ipaddr.parseCIDR(range) : [ipaddr.parse(range)];
    return (
      start.kind() === address.kind() &&
      address.match(start, bits ?? start.toByteArray().length * 8)
    );
  });
}

/** Whether a webhook may connect to an IP address: to a public one, or one that the operator lists. */
export function mayConnectTo(ip: string, privateRanges: string[]): boolean {
  // An address with a zone belongs to one of this machine's own links.
  if (isIP(ip) === 0 || ip.includes('%')) return false;
  const address = destinationOf(ip);
  return isPublic(address) || isListed(address, privateRanges);
}

/** True if the host is an IP address that is refused. A name is judged when it is resolved. */
export function hasRefusedAddress({ hostname }: URL, privateRanges: string[]): boolean {
  const host = hostname.replace(/^\[|\]$/g, '');
  return isIP(host) > 0 && !mayConnectTo(host, privateRanges);
}
