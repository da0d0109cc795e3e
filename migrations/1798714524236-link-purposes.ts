import { SqlMigration } from './sql-migration.js';

export class LinkPurposes extends SqlMigration {
  readonly name = 'LinkPurposes1798714524236';
  readonly statements = [
    `ALTER TABLE "links" ADD "purpose" text`,
    // An invitation lasts 14 days, a confirmation 2 days, and a reset 2 hours.
    `UPDATE "links" SET "purpose" = CASE
      WHEN "expires_at" > "created_at" + interval '7 days' THEN 'invitation'
      WHEN "expires_at" > "created_at" + interval '1 day' THEN 'confirmation'
      ELSE 'reset' END`,
    `ALTER TABLE "links" ALTER "purpose" SET NOT NULL`,
  ];
}
