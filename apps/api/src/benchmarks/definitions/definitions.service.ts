import { lastPush, type User } from '@holdout/backend';
import { definitionText, parseDefinition, PRESETS, unlocatedTask } from '@holdout/benchmark';
import { FEEDBACKS, isSplit, seals } from '@holdout/rules';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { organises } from '../../platform/access/roles.js';
import { findBenchmark } from '../../platform/access/find-benchmark.js';
import { ApiError, explaining } from '../../platform/http/api-error.js';
import { filesOfBundle } from '../imports/find-bundle.js';
import { neededFiles, withBundleFiles, withHeldFiles } from '../imports/push-files.js';
import type { DefinitionCheck, DefinitionSource, PresetList } from './definitions.schemas.js';
import { usesIn } from './file-uses.js';

const PLACEHOLDERS = { slug: 'my-benchmark', title: 'My benchmark' };

/** Pushes from before there were revisions count as the first. */
const FIRST_REVISION = 1;

@Injectable()
export class DefinitionsService {
  constructor(private readonly db: DataSource) {}

  presets(): PresetList {
    const presets = [...PRESETS].map(([id, preset]) => {
      const tasks = preset.tasks.filter(({ optional }) => !optional).map(unlocatedTask);
      const definition = definitionText({ ...PLACEHOLDERS, preset: id, tasks });
      return { id, title: preset.title, definition };
    });
    const policies = FEEDBACKS.map((feedback) => ({
      feedback,
      seals: seals({ feedback }),
      isSplit: isSplit({ feedback }),
    }));
    return { presets, policies, blank: definitionText({ ...PLACEHOLDERS, tasks: [] }) };
  }

  async check(caller: User, text: string, bundle?: string): Promise<DefinitionCheck> {
    const { manager } = this.db;
    const definition = await explaining('invalid-definition', () => parseDefinition(text));
    const { slug, title } = definition;
    const files = (await organises(manager, caller, slug))
      ? await withHeldFiles(manager, definition)
      : neededFiles(definition);
    const bundled = withBundleFiles(
      neededFiles(definition),
      await filesOfBundle(manager, caller, bundle),
    );
    const usesOf = usesIn(definition);
    return {
      slug,
      title,
      files: files.map(({ path, role, held }, at) => ({
        path,
        role,
        uses: usesOf(path),
        held: held !== undefined,
        bundled: bundled[at].held !== undefined,
      })),
    };
  }

  async source(slug: string): Promise<DefinitionSource> {
    await findBenchmark(this.db.manager, slug);
    const push = await lastPush(this.db.manager, slug);
    // If a later push was purged, this text is older than the benchmark, and its revision says so.
    if (push) return { definition: push.definition, revision: push.revision ?? FIRST_REVISION };
    const detail = 'Its definition was purged with a version. Push it again, with all its files.';
    throw new ApiError(404, 'not-found', detail);
  }
}
