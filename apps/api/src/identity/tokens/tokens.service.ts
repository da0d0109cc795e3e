import { Credential, issueCredential, type User } from '@holdout/backend';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { whileProved, type Proof } from '../users/proof.js';
import { notFound } from '../../platform/http/api-error.js';
import { isUuid, type Notice } from '../../platform/http/schemas.js';
import type { CreatedToken, NewToken, TokenList, TokenView } from './tokens.schemas.js';

const present = ({ id, name, createdAt, expiresAt }: Credential): TokenView => ({
  id,
  name,
  createdAt: createdAt.toISOString(),
  expiresAt: expiresAt?.toISOString() ?? null,
});

@Injectable()
export class TokensService {
  constructor(private readonly db: DataSource) {}

  async list({ id: userId }: User): Promise<TokenList> {
    const tokens = await this.db.manager.find(Credential, {
      where: { userId, kind: 'token' },
      order: { createdAt: 'ASC' },
    });
    return { tokens: tokens.map(present) };
  }

  async create(proof: Proof, { name, days }: NewToken): Promise<CreatedToken> {
    const { credential, secret } = await whileProved(this.db, proof, (manager) =>
      issueCredential(manager, { userId: proof.user.id, kind: 'token', name, days }),
    );
    return { ...present(credential), token: secret };
  }

  async revoke({ id: userId }: User, id: string): Promise<Notice> {
    const deleted =
      isUuid(id) && (await this.db.manager.delete(Credential, { id, userId })).affected;
    if (!deleted) throw notFound('token', id);
    return { detail: 'The token is revoked.' };
  }
}
