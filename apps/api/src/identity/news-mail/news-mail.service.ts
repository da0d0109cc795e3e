import { ownerOfUnsubscribeKey, User } from '@holdout/backend';
import { Inject, Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { ApiError } from '../../platform/http/api-error.js';
import { DATA_KEY } from '../../platform/http/injection.js';
import type { Notice } from '../../platform/http/schemas.js';
import { presentUser, type UserView } from '../users/users.schemas.js';
import type { OwnSettings } from './news-mail.schemas.js';

@Injectable()
export class NewsMailService {
  constructor(
    private readonly db: DataSource,
    @Inject(DATA_KEY) private readonly dataKey: Buffer,
  ) {}

  async set(user: User, { newsByMail }: OwnSettings): Promise<UserView> {
    await this.db.manager.update(User, user.id, { newsByMail });
    return { ...presentUser(user), newsByMail };
  }

  async unsubscribe(key: string): Promise<Notice> {
    const userId = ownerOfUnsubscribeKey(key, this.dataKey);
    if (!userId) {
      const detail =
        'This link is cut short or not from this site. Open the whole of it, or turn the mail off in your account.';
      throw new ApiError(400, 'invalid-link', detail);
    }
    await this.db.manager.update(User, userId, { newsByMail: false });
    return { detail: 'You get no more news by mail.' };
  }
}
