// Writes the OpenAPI document and the client's types from the routes. With --check, compares.
import { readFile, writeFile } from 'node:fs/promises';
import openapiTS, { astToString } from 'openapi-typescript';
import { previewOpenApi } from '../apps/api/src/openapi.js';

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
