import type { User } from '@holdout/backend';
import { Body, Controller, Delete, Get, Param, Patch, Post, Query, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Caller } from '../../platform/access/access.js';
import { Route } from '../../platform/access/route.js';
import { noticeSchema, type Notice } from '../../platform/http/schemas.js';
import {
  createdUserSchema,
  linkRequestSchema,
  newUserSchema,
  presentUser,
  sentLinkSchema,
  userChangeSchema,
  userListSchema,
  userSchema,
  usersQuery,
  type CreatedUser,
  type LinkRequest,
  type NewUser,
  type SentLink,
  type UserChange,
  type UserList,
  type UsersQuery,
  type UserView,
} from './users.schemas.js';
import { UsersService } from './users.service.js';

@Controller('api/v1')
export class UsersController {
  constructor(private readonly users: UsersService) {}

  @Get('me')
  @Route({ summary: 'The user behind the token or cookie', access: 'user', returns: userSchema })
  getMe(@Caller() caller: User): UserView {
    return presentUser(caller);
  }

  @Get('users')
  @Route({ summary: 'The users', access: 'admin', returns: userListSchema })
  listUsers(@Query({ schema: usersQuery }) query: UsersQuery): Promise<UserList> {
    return this.users.list(query);
  }

  @Post('users')
  @Route({
    summary: 'Create an approved user with an API token',
    access: 'admin',
    status: 201,
    returns: createdUserSchema,
  })
  createUser(
    @Caller() caller: User,
    @Body({ schema: newUserSchema }) user: NewUser,
  ): Promise<CreatedUser> {
    return this.users.create(caller, user);
  }

  @Patch('users/:user')
  @Route({
    summary:
      'Approve, suspend or promote a user, named by id or address, or let them push programs',
    access: 'admin',
    returns: userSchema,
  })
  changeUser(
    @Caller() caller: User,
    @Param('user') user: string,
    @Body({ schema: userChangeSchema }) change: UserChange,
  ): Promise<UserView> {
    return this.users.change(caller, user, change);
  }

  @Delete('users/:user')
  @Route({
    summary: 'Erase a user, and keep their entries',
    access: 'admin',
    returns: noticeSchema,
  })
  eraseUser(@Caller() caller: User, @Param('user') user: string): Promise<Notice> {
    return this.users.erase(caller, user);
  }

  @Post('users/:user/links')
  @Route({
    summary: 'Make a link with which a user sets a password',
    access: 'admin',
    status: 201,
    returns: sentLinkSchema,
  })
  sendLink(
    @Caller() caller: User,
    @Param('user') user: string,
    @Body({ schema: linkRequestSchema }) body: LinkRequest,
    @Req() request: FastifyRequest,
  ): Promise<SentLink> {
    return this.users.link(caller, user, body, request);
  }
}
