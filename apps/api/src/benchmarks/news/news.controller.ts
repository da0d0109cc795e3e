import type { User } from '@holdout/backend';
import { Body, Controller, Delete, Get, Param, Patch, Post, Query, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Caller } from '../../platform/access/access.js';
import { Route } from '../../platform/access/route.js';
import {
  noticeSchema,
  pageQuery,
  type Notice,
  type PageQuery,
} from '../../platform/http/schemas.js';
import {
  announcementSchema,
  correctionSchema,
  newsItemSchema,
  newsListSchema,
  postedSchema,
  type Announcement,
  type Correction,
  type NewsItem,
  type NewsList,
  type Posted,
} from './news.schemas.js';
import { NewsService } from './news.service.js';

@Controller('api/v1/benchmarks/:slug/news')
export class NewsController {
  constructor(private readonly news: NewsService) {}

  @Get()
  @Route({
    summary: 'Announcements, moved deadlines, corrections and reveals',
    access: 'public',
    returns: newsListSchema,
  })
  listNews(
    @Param('slug') slug: string,
    @Query({ schema: pageQuery }) page: PageQuery,
  ): Promise<NewsList> {
    return this.news.list(slug, page);
  }

  @Post()
  @Route({
    summary:
      'Post and mail an announcement. The same words within an hour give the first one again',
    access: 'organiser',
    status: 201,
    returns: postedSchema,
  })
  postAnnouncement(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Body({ schema: announcementSchema }) announcement: Announcement,
    @Req() request: FastifyRequest,
  ): Promise<Posted> {
    return this.news.post(caller, slug, announcement, request);
  }

  @Patch(':id')
  @Route({
    summary: 'Correct an announcement, without mailing it again',
    access: 'organiser',
    returns: newsItemSchema,
  })
  correctAnnouncement(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Param('id') id: string,
    @Body({ schema: correctionSchema }) correction: Correction,
  ): Promise<NewsItem> {
    return this.news.correct(caller, slug, id, correction);
  }

  @Delete(':id')
  @Route({ summary: 'Remove an announcement', access: 'organiser', returns: noticeSchema })
  removeAnnouncement(
    @Caller() caller: User,
    @Param('slug') slug: string,
    @Param('id') id: string,
  ): Promise<Notice> {
    return this.news.remove(caller, slug, id);
  }
}
