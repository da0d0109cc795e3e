import { admins, type Row, type World } from './access-rows.js';
import { ADMIN } from './teams.js';

/** The site's own port. Its name resolves to loopback, so a delivery fails without connecting. */
const refused = ({ site }: World) => ({
  url: `http://localhost:${site.env.PORT}/hook`,
  events: ['phase.closed'],
});

const webhook = async (world: World) => ({
  id: (await world.site.call('webhooks', { ...ADMIN, json: refused(world) })).body.id,
});

async function givenUp(world: World, caller?: object) {
  const { id } = await webhook(world);
  // The others are refused before the delivery is looked at, so they need not wait for it.
  const path = `webhooks/${id}/test?wait=${caller === world.people.admin ? 30 : 0}`;
  return { id: (await world.site.call(path, { ...ADMIN, method: 'POST' })).body.id };
}

/** The rows for webhooks and the log of deliveries. */
export const OUTBOX: Row[] = [
  {
    route: 'POST /webhooks',
    statuses: admins(201),
    audits: 'webhook-added',
    creates: true,
    prepare: (world) => ({ json: refused(world) }),
  },
  {
    route: 'POST /webhooks',
    variant: 'to a private address',
    statuses: admins(422),
    audits: 'webhook-added',
    prepare: ({ site }) => ({ json: { url: site.url } }),
  },
  { route: 'GET /webhooks', statuses: admins() },
  {
    route: 'POST /webhooks/{id}/test',
    statuses: admins(202),
    audits: 'webhook-tested',
    prepare: webhook,
  },
  {
    route: 'POST /webhooks/{id}/resend',
    statuses: admins(),
    audits: 'webhook-resent',
    prepare: webhook,
  },
  {
    route: 'DELETE /webhooks/{id}',
    statuses: admins(),
    audits: 'webhook-removed',
    prepare: webhook,
  },
  { route: 'GET /deliveries', statuses: admins() },
  {
    route: 'POST /deliveries/{id}/resend',
    statuses: admins(),
    audits: 'delivery-resent',
    prepare: givenUp,
  },
];
