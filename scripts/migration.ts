// Writes the migration that the entities call for: npm run migration -- NAME. With --check, fails
// if there is one to write.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createDataSource } from '@holdout/backend';
import { openEmbeddedDatabase } from '@holdout/embedded';
import { format, resolveConfig } from 'prettier';

async function missingStatements(): Promise<string[]> {
  const folder = await mkdtemp(join(tmpdir(), 'holdout-migration-'));
  const embedded = await openEmbeddedDatabase(folder, console.error);
  try {
    const db = await createDataSource(embedded.connection).initialize();
    await db.runMigrations();
    const { upQueries } = await db.driver.createSchemaBuilder().log();
    await db.destroy();
    return upQueries.map(({ query }) => query.trim());
  } finally {
    await embedded.close();
    await rm(folder, { recursive: true });
  }
}

/** Puts each column and constraint of a CREATE TABLE on a line of its own. */
function laidOut(statement: string): string {
  if (!statement.startsWith('CREATE TABLE')) return statement;
  return statement.replace(/(?<=^CREATE TABLE "\w+" \()|(?<=,) (?="\w+" \w|CONSTRAINT)/g, '\n    ');
}

async function writeMigration(name: string, statements: string[]): Promise<void> {
  const timestamp = Date.now();
  const className = name.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());
  const path = `migrations/${timestamp}-${name}.ts`;
  const source = `
    import { SqlMigration } from './sql-migration.js';

    export class ${className} extends SqlMigration {
      readonly name = '${className}${timestamp}';
      readonly statements = [${statements.map((sql) => `\`${laidOut(sql)}\``).join(',')}];
    }`;
  await writeFile(path, await format(source, { ...(await resolveConfig(path)), filepath: path }));
  console.log(`Wrote ${path}. Read it, and add it to migrations/index.ts.`);
}

const argument = process.argv[2] ?? '';
const statements = await missingStatements();
if (statements.length === 0) {
  console.log('Entities and migrations agree.');
} else if (/^[a-z][a-z-]*$/.test(argument)) {
  await writeMigration(argument, statements);
} else {
  console.error(`The migrations lack:\n${statements.join('\n')}`);
  console.error('Run `npm run migration -- name-of-the-change`.');
  process.exitCode = 1;
}
