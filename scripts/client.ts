// Writes the OpenAPI document and the client's types from the routes. With --check, it
// compares them instead. With --baseline, it also makes the document the new baseline. It always
// fails if a program written against the baseline would break.
import { readFile, writeFile } from 'node:fs/promises';
import openapiTS, { astToString } from 'openapi-typescript';
import { previewOpenApi } from '../apps/api/src/openapi.js';
import { apiBreaks, type ApiDocument } from './api-breaks.js';

const BASELINE = 'e2e/fixtures/openapi-baseline.json';

const document = `${JSON.stringify(await previewOpenApi(), null, 2)}\n`;
const types = astToString(await openapiTS(document, { defaultNonNullable: false }));
const files = {
  'libs/client/src/generated/openapi.json': document,
  'libs/client/src/generated/api.ts': `// Written by \`npm run client\`.\n${types}`,
};

for (const [path, text] of Object.entries(files)) {
  if (!process.argv.includes('--check')) {
    await writeFile(path, text);
  } else if ((await readFile(path, 'utf8')) !== text) {
    console.error(`${path} differs from the routes. Run \`npm run client\`.`);
    process.exitCode = 1;
  }
}

const parse = (text: string): ApiDocument => JSON.parse(text) as ApiDocument;
const breaks = apiBreaks(parse(await readFile(BASELINE, 'utf8')), parse(document));
if (breaks.length > 0) {
  console.error([`Programs written against ${BASELINE} would break:`, ...breaks].join('\n  '));
  process.exitCode = 1;
} else if (process.argv.includes('--baseline')) {
  await writeFile(BASELINE, document);
}
