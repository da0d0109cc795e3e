import type { User } from '@holdout/backend';
import { Body, Controller, Get, Post } from '@nestjs/common';
import { Caller } from '../auth/access.js';
import { Route } from '../http/route.js';
import {
  createdUserSchema,
  newUserSchema,
  userSchema,
  type CreatedUser,
  type NewUser,
  type UserView,
} from './users.schemas.js';
import { presentUser, UsersService } from './users.service.js';

@Controller('api/v1')
export class UsersController {
  constructor(private readonly users: UsersService) {}

  @Get('me')
  @Route({ summary: 'The user behind the token', access: 'user', returns: userSchema })
  getMe(@Caller() caller: User): UserView {
    return presentUser(caller);
  }

  @Post('users')
  @Route({
    summary: 'Create a user with an API token',
    access: 'admin',
    status: 201,
    returns: createdUserSchema,
  })
  createUser(@Body({ schema: newUserSchema }) user: NewUser): Promise<CreatedUser> {
    return this.users.create(user);
  }
}
