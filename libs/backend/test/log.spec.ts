import { withoutCredentials } from '../src/config/log.js';

it.each([
  ['no postgres://u:hunter2@db:5432/d here', 'no postgres://db:5432/d here'],
  ['redis://:hun@ter2@cache', 'redis://cache'],
  ['GET https://s3.example.org/b?signature=hunter2 failed', 'GET https://s3.example.org/b failed'],
  ["unknown command 'auth', with args beginning with: 'hunter2' ", "unknown command 'auth'"],
  [
    'at file:///app/node_modules/@nestjs/core.js:1',
    'at file:///app/node_modules/@nestjs/core.js:1',
  ],
])("takes the secrets out of an error's %s", (text, clean) => {
  expect(withoutCredentials(text)).toBe(clean);
});
