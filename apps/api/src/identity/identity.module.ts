import { Module } from '@nestjs/common';
import { AccountsService } from './auth/accounts.service.js';
import { AuthController } from './auth/auth.controller.js';
import { SignInService } from './auth/sign-in.service.js';
import { NewsMailController } from './news-mail/news-mail.controller.js';
import { NewsMailService } from './news-mail/news-mail.service.js';
import { IdentitiesController } from './oidc/identities.controller.js';
import { IdentitiesService } from './oidc/identities.service.js';
import { OidcController } from './oidc/oidc.controller.js';
import { OidcService } from './oidc/oidc.service.js';
import { Provider } from './oidc/provider.js';
import { RolesController } from './roles/roles.controller.js';
import { RolesService } from './roles/roles.service.js';
import { TokensController } from './tokens/tokens.controller.js';
import { TokensService } from './tokens/tokens.service.js';
import { UsersController } from './users/users.controller.js';
import { UsersService } from './users/users.service.js';
import { ViewerController } from './viewer/viewer.controller.js';
import { ViewerService } from './viewer/viewer.service.js';

/** Accounts, signing in, tokens and roles. */
@Module({
  controllers: [
    AuthController,
    IdentitiesController,
    NewsMailController,
    OidcController,
    RolesController,
    TokensController,
    UsersController,
    ViewerController,
  ],
  providers: [
    AccountsService,
    IdentitiesService,
    NewsMailService,
    OidcService,
    Provider,
    RolesService,
    SignInService,
    TokensService,
    UsersService,
    ViewerService,
  ],
  exports: [UsersService],
})
export class IdentityModule {}
