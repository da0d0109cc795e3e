import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from '@holdout/testing';
import { apiBreaks } from '../../scripts/api-breaks.js';

const read = (path: string) => JSON.parse(readFileSync(join(repositoryRoot, path), 'utf8'));
const baseline = read('e2e/fixtures/openapi-baseline.json');

const BOARD = '/api/v1/benchmarks/{slug}/leaderboard';
const SUBMIT = '/api/v1/benchmarks/{slug}/submissions';
const form = (api: any) => api.paths[SUBMIT].post.requestBody.content['multipart/form-data'].schema;
const entry = (api: any) => api.components.schemas.Entry;

function breaksAfter(change: (api: any) => unknown) {
  const changed = structuredClone(baseline);
  change(changed);
  return apiBreaks(baseline, changed);
}

it('finds all that the baseline promises in the API', () => {
  expect(apiBreaks(baseline, read('libs/client/src/generated/openapi.json'))).toEqual([]);
});

it.each<[string, (api: any) => unknown]>([
  [`GET ${BOARD}: removed`, (api) => delete api.paths[BOARD]],
  [`POST ${SUBMIT} 202: removed`, (api) => delete api.paths[SUBMIT].post.responses[202]],
  ['.entries[].rankRange: removed', (api) => delete entry(api).properties.rankRange],
  ['.entries[].rank: may now be null', (api) => (entry(api).properties.rank.nullable = true)],
  ['.entries[].rank: may now be absent', (api) => entry(api).required.shift()],
  [
    '.status: the value "queued" is removed',
    (api) => api.components.schemas.Submission.properties.status.enum.shift(),
  ],
  [
    `GET ${BOARD} query offset: removed`,
    (api) => (api.paths[BOARD].get.parameters.find(({ name }) => name === 'offset').name = 'skip'),
  ],
  ['.private: is now required', (api) => form(api).required.push('private')],
  ['.name: takes only some values', (api) => (form(api).properties.name.enum = ['a'])],
  [
    '.licence: new, and required',
    (api) => ((form(api).properties.licence = {}), form(api).required.push('licence')),
  ],
])('reports "%s"', (expected, change) => {
  const breaks = breaksAfter(change);
  expect(breaks.length).toBeGreaterThan(0);
  for (const found of breaks) expect(found).toContain(expected);
});

it('lets routes, fields and statuses be added', () => {
  const breaks = breaksAfter((api) => {
    api.paths['/api/v1/more'] = api.paths[SUBMIT];
    form(api).properties.licence = { type: 'string' };
    entry(api).properties.stars = { type: 'integer' };
    entry(api).required.push('stars');
    api.components.schemas.Submission.properties.status.enum.push('paused');
  });
  expect(breaks).toEqual([]);
});
