import type { User } from '@holdout/backend';
import { definitionText, parseDefinition, PRESETS, unlocatedTask } from '@holdout/benchmark';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { organises } from '../auth/roles.js';
import { findBenchmark } from '../benchmarks/find-benchmark.js';
import { ApiError, explaining } from '../http/api-error.js';
import { lastPush, neededFiles, withHeldFiles } from '../imports/push-files.js';
import type { DefinitionCheck, DefinitionSource, PresetList } from './definitions.schemas.js';

const PLACEHOLDERS = { slug: 'my-benchmark', title: 'My benchmark' };

@Injectable()
export class DefinitionsService {
  constructor(private readonly db: DataSource) {}

  presets(): PresetList {
    const presets = [...PRESETS].map(([id, preset]) => {
      const tasks = preset.tasks.filter(({ optional }) => !optional).map(unlocatedTask);
      const definition = definitionText({ ...PLACEHOLDERS, preset: id, tasks });
      return { id, title: preset.title, definition };
    });
    return { presets, blank: definitionText({ ...PLACEHOLDERS, tasks: [] }) };
  }

  async check(caller: User, text: string): Promise<DefinitionCheck> {
    const { manager } = this.db;
    const definition = await explaining('invalid-definition', () => parseDefinition(text));
    const { slug, title } = definition;
    const files = (await organises(manager, caller, slug))
      ? await withHeldFiles(manager, definition)
      : neededFiles(definition);
    return {
      slug,
      title,
      files: files.map(({ path, role, held }) => ({ path, role, held: held !== undefined })),
    };
  }

  async source(slug: string): Promise<DefinitionSource> {
    await findBenchmark(this.db.manager, slug);
    const push = await lastPush(this.db.manager, slug);
    if (push) return { definition: push.definition };
    const detail = 'Its definition was purged with a version. Push it again, with all its files.';
    throw new ApiError(404, 'not-found', detail);
  }
}
