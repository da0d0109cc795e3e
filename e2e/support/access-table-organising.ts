import { randomUUID } from 'node:crypto';
import {
  admins,
  anyone,
  B,
  organisers,
  someone,
  users,
  type Row,
  type World,
} from './access-rows.js';
import { pets, PETS_GOLD, petsDefinition } from './pets.js';
import { QUIZ_FILES, quizDefinition } from './quiz.js';
import { ADMIN, Contest } from './teams.js';

const listed = ({ ids }: World) => ({ id: ids.listed });
const hidden = ({ ids }: World) => ({ id: ids.private });
const first = () => ({ version: '1' });

const spareEntry = async ({ site, contest, people }: World) => ({
  id: (await site.submit(people.owner.token, contest.slug, pets(2))).id,
});

/** Another benchmark of the same organiser. */
async function another({ site, people }: World, keys = {}) {
  const contest = await Contest.create(site, keys);
  await contest.ok(ADMIN, 'PUT', `organisers/${people.organiser.id}`);
  return contest;
}

/** One such benchmark for all the roles of a row. */
function shared(make: (world: World) => Promise<object>) {
  let made: Promise<object> | undefined;
  return (world: World) => (made ??= make(world));
}

const blind = shared(async (world) => {
  const contest = await another(world, { feedback: 'blind' });
  const { id } = await contest.ok(ADMIN, 'POST', 'reveals');
  await contest.ok(ADMIN, 'GET', `reveals/${id}?wait=60`);
  return { slug: contest.slug, id };
});

const twoVersions = async (world: World) => {
  const { slug } = await another(world);
  await world.site.push(petsDefinition(slug, { seeds: 2 }), PETS_GOLD);
  return { slug, version: '1' };
};

const withQuery =
  (prepare: (world: World) => Promise<object>, query: string) => async (world: World) => ({
    ...(await prepare(world)),
    query,
  });

const LEAKAGE = `${B}/versions/{version}/leakage`;
const SCAN = {
  corpus: 'Crawl',
  canaryFound: false,
  tasks: [{ name: 'pets', contaminated: ['0'] }],
};

const audited = shared(async (world) => {
  const contest = await another(world);
  await contest.ok(ADMIN, 'PUT', 'versions/1/leakage/scans', SCAN);
  await contest.ok(ADMIN, 'POST', 'versions/1/leakage');
  await contest.ok(ADMIN, 'GET', 'versions/1/leakage?wait=60');
  return { slug: contest.slug, version: '1' };
});

const auditedWith = (json: object) => async (world: World) => ({ ...(await audited(world)), json });

/** The rows for running a benchmark. */
async function announcement({ contest }: World) {
  const { id } = await contest.ok(ADMIN, 'POST', 'news', { title: randomUUID(), text: 'Hello.' });
  return { id };
}

export const ORGANISING: Row[] = [
  {
    route: `GET ${B}`,
    variant: 'a draft',
    statuses: [404, 404, 404, 404, 200, 404, 200, 401],
    prepare: shared(async (world) => ({ slug: (await another(world, { status: 'draft' })).slug })),
  },
  { route: `GET ${B}/sample`, statuses: anyone() },
  {
    route: `GET ${B}/downloads/{name}`,
    statuses: anyone(),
    prepare: shared(async ({ site }) => {
      const definition = petsDefinition('with-inputs', { downloads: ['inputs.txt'] });
      await site.push(definition, { ...PETS_GOLD, 'inputs.txt': 'inputs' });
      return { slug: definition.slug, name: 'inputs.txt' };
    }),
  },
  {
    route: `GET ${B}/pages/{name}`,
    statuses: anyone(),
    prepare: shared(async ({ site }) => {
      const definition = petsDefinition('with-rules', { pages: ['rules.md'] });
      await site.push(definition, { ...PETS_GOLD, 'rules.md': 'Be kind.' });
      return { slug: definition.slug, name: 'rules' };
    }),
  },
  {
    route: `GET ${B}/tool-task`,
    statuses: anyone(),
    prepare: shared(async ({ site }) => {
      await site.push(quizDefinition('with-questions'), QUIZ_FILES);
      return { slug: 'with-questions', query: 'for=inspect' };
    }),
  },
  { route: `GET ${B}/news`, statuses: anyone() },
  {
    route: `POST ${B}/news`,
    statuses: organisers(201),
    audits: 'announcement-posted',
    prepare: () => ({ json: { title: randomUUID(), text: 'Hello.' } }),
  },
  {
    route: `PATCH ${B}/news/{id}`,
    statuses: organisers(),
    audits: 'announcement-corrected',
    prepare: async (world) => ({ ...(await announcement(world)), json: { text: 'Goodbye.' } }),
  },
  {
    route: `DELETE ${B}/news/{id}`,
    statuses: organisers(),
    audits: 'announcement-removed',
    prepare: announcement,
  },
  { route: `GET ${B}/participants`, hasAddresses: true, statuses: organisers() },
  {
    route: `PUT ${B}/participants/{user}`,
    hasAddresses: true,
    statuses: organisers(),
    audits: 'participant-added',
    prepare: someone,
  },
  {
    route: `DELETE ${B}/participants/{user}`,
    hasAddresses: true,
    statuses: organisers(),
    audits: 'participant-removed',
    prepare: async (world) => {
      const { user } = await someone(world);
      await world.contest.ok(ADMIN, 'PUT', `participants/${user}`);
      return { user };
    },
  },
  {
    route: `PUT ${B}/teams/{team}/extension`,
    statuses: organisers(),
    audits: 'team-extended',
    prepare: async ({ contest, people }) => ({
      team: (await contest.teamOf(people.owner)).id,
      json: { extraQuota: 1 },
    }),
  },

  { route: `GET ${B}/submissions`, statuses: users() },
  {
    route: 'PATCH /submissions/{id}',
    variant: 'on the board',
    statuses: [401, 403, 200, 200, 403, 403, 403, 401],
    prepare: (world) => ({ ...listed(world), json: { description: 'Ours' } }),
  },
  {
    route: 'PATCH /submissions/{id}',
    variant: 'private',
    statuses: [401, 404, 200, 200, 403, 404, 403, 401],
    isHidden: true,
    prepare: (world) => ({ ...hidden(world), json: { description: 'Ours' } }),
  },
  {
    route: 'POST /submissions/{id}/withdrawal',
    statuses: [401, 403, 200, 200, 403, 403, 403, 401],
    prepare: spareEntry,
  },
  {
    route: 'GET /submissions/{id}/program-log',
    statuses: organisers(),
    audits: 'program-log-read',
    prepare: listed,
  },
  {
    route: 'GET /submissions/{id}/program-log',
    variant: 'of a rejected one',
    statuses: [401, 404, 403, 403, 200, 404, 200, 401],
    isHidden: true,
    prepare: ({ ids }) => ({ id: ids.rejected }),
  },
  {
    route: 'PUT /submissions/{id}/disqualification',
    statuses: organisers(),
    audits: 'entry-disqualified',
    prepare: async (world) => ({ ...(await spareEntry(world)), json: { reason: 'A test' } }),
  },
  {
    route: 'DELETE /submissions/{id}/disqualification',
    statuses: organisers(),
    audits: 'entry-reinstated',
    prepare: async (world, caller) => {
      // Only a real reinstatement is logged, and strangers cannot see a disqualified entry.
      if (![world.people.organiser, world.people.admin].includes(caller)) return listed(world);
      const { id } = await spareEntry(world);
      const path = `submissions/${id}/disqualification`;
      await world.site.call(path, { ...ADMIN, method: 'PUT', json: { reason: 'A test' } });
      return { id };
    },
  },

  {
    route: `POST ${B}/reveals`,
    statuses: organisers(202),
    audits: 'revealed',
    prepare: async (world) => ({ slug: (await another(world, { feedback: 'blind' })).slug }),
  },
  { route: `GET ${B}/reveals/{id}`, statuses: organisers(), prepare: blind },
  {
    route: `GET ${B}/leaderboard`,
    variant: 'sealed scores',
    statuses: [403, 403, 403, 403, 200, 403, 200, 401],
    audits: 'sealed-scores-read',
    prepare: withQuery(blind, 'sealed=true'),
  },
  {
    route: `GET ${B}/records/results.csv`,
    statuses: organisers(),
    audits: 'results-exported',
    hasAddresses: true,
  },
  {
    route: `GET ${B}/records/predictions.zip`,
    statuses: organisers(),
    audits: 'predictions-exported',
  },

  { route: `GET ${B}/versions`, statuses: organisers() },
  { route: `GET ${B}/versions/{version}/preview`, statuses: organisers(), prepare: first },
  {
    route: `POST ${B}/versions/{version}/switch`,
    statuses: organisers(),
    audits: 'version-switched',
    prepare: twoVersions,
  },

  { route: `GET ${B}/leakage`, statuses: anyone() },
  { route: `GET ${LEAKAGE}`, statuses: organisers(), prepare: audited },
  {
    route: `GET ${LEAKAGE}/matches`,
    statuses: organisers(),
    prepare: withQuery(audited, 'task=pets'),
  },
  { route: `GET ${LEAKAGE}/flags.tsv`, statuses: organisers(), prepare: audited },
  {
    route: `PUT ${LEAKAGE}/scans`,
    statuses: organisers(),
    audits: 'corpus-scan-recorded',
    prepare: auditedWith(SCAN),
  },
  {
    route: `PUT ${LEAKAGE}/published`,
    statuses: organisers(),
    audits: 'leakage-published',
    prepare: auditedWith({ published: true }),
  },
  {
    route: `POST ${LEAKAGE}/clean`,
    statuses: organisers(202),
    audits: 'clean-version-requested',
    prepare: auditedWith({}),
  },
  {
    route: `POST ${LEAKAGE}`,
    statuses: organisers(202),
    audits: 'leakage-audit-started',
    prepare: audited,
  },

  {
    route: 'DELETE /submissions/{id}',
    statuses: admins(),
    audits: 'submission-purged',
    prepare: async (world) => ({ ...(await spareEntry(world)), query: 'confirm={id}' }),
  },
  {
    route: `DELETE ${B}/versions/{version}`,
    statuses: admins(),
    audits: 'version-purged',
    prepare: withQuery(shared(twoVersions), 'confirm=1'),
  },
  {
    route: `DELETE ${B}`,
    statuses: admins(),
    audits: 'benchmark-purged',
    prepare: withQuery(shared(twoVersions), 'confirm={slug}'),
  },
];
