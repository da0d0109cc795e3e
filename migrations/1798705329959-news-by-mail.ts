import { SqlMigration } from './sql-migration.js';

export class NewsByMail extends SqlMigration {
  readonly name = 'NewsByMail1798705329959';
  readonly statements = [
    `ALTER TABLE "users" ADD "news_by_mail" boolean NOT NULL DEFAULT true`,
    `ALTER TABLE "site" ADD "sends_mail" boolean NOT NULL DEFAULT false`,
  ];
}
