import type { User } from '@holdout/backend';
import { Controller, Get, Param, Query, type StreamableFile } from '@nestjs/common';
import { Caller } from '../../platform/access/access.js';
import { Route } from '../../platform/access/route.js';
import { TABLE_TYPES, tableFile } from './table-file.js';
import {
  paperTableSchema,
  tableExportQuery,
  tableQuery,
  type PaperTableView,
  type TableExportQuery,
  type TableQuery,
} from './tables.schemas.js';
import { TablesService } from './tables.service.js';

@Controller('api/v1/benchmarks/:slug/table')
export class TablesController {
  constructor(private readonly tables: TablesService) {}

  @Get()
  @Route({
    summary: "A paper's table of some submissions",
    access: 'public',
    returns: paperTableSchema,
  })
  getTable(
    @Caller() caller: User | undefined,
    @Param('slug') slug: string,
    @Query({ schema: tableQuery }) query: TableQuery,
  ): Promise<PaperTableView> {
    return this.tables.table(caller, slug, query);
  }

  @Get('export')
  @Route({ summary: "A paper's table as a file", access: 'public', returns: TABLE_TYPES })
  async exportTable(
    @Caller() caller: User | undefined,
    @Param('slug') slug: string,
    @Query({ schema: tableExportQuery }) query: TableExportQuery,
  ): Promise<StreamableFile> {
    return tableFile(await this.tables.write(caller, slug, query), `${slug}-table`, query);
  }
}
