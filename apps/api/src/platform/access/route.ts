import { applyDecorators, HttpCode, SetMetadata } from '@nestjs/common';
import {
  ApiBearerAuth,
  ApiBody,
  ApiConsumes,
  ApiHeader,
  ApiOperation,
  ApiResponse,
} from '@nestjs/swagger';
import { z } from 'zod';
import { ACCESS, admitsVisitors, ASK_FIRST, type Access } from './access.js';
import { problemDocumentSchema } from '../http/api-error.js';

interface RouteOptions {
  summary: string;
  /** Who may call it. A route that does not say is closed to everyone. */
  access: Access;
  /** The schema of a JSON response, or the media types of a file. */
  returns: z.ZodType | string[];
  status?: number;
}

/** Declares a route's permission and response, for the guard and the OpenAPI document alike. */
export function Route({ summary, access, returns, status = 200 }: RouteOptions): MethodDecorator {
  const text = { schema: { type: 'string' } };
  const response = Array.isArray(returns)
    ? { content: Object.fromEntries(returns.map((type) => [type, text])) }
    : { standardSchema: returns };
  return applyDecorators(
    SetMetadata(ACCESS, access),
    HttpCode(status),
    ApiOperation({ summary }),
    ApiResponse({ status, description: summary, ...response }),
    ApiResponse({
      status: 'default',
      description: 'A refusal or failure, sent as application/problem+json.',
      standardSchema: problemDocumentSchema,
    }),
    ...(admitsVisitors(access) ? [] : [ApiBearerAuth()]),
  );
}

/** Documents the header of a route that takes a `Requester`. */
export const AsksFirst = (): MethodDecorator =>
  ApiHeader({
    name: ASK_FIRST,
    required: false,
    description:
      'With `true`, an action that would bring a warning is not taken. The reply is then a 409 ' +
      'with the code `confirmation-required` and the warnings as its `problems`.',
  });

/** Documents a multipart body of these text fields and parts named `file`. */
export function MultipartBody(
  fields: z.ZodObject,
  files: string,
  { needsFile = true } = {},
): MethodDecorator {
  const file = z.array(z.file()).describe(files);
  const form = fields.extend({ file: needsFile ? file : file.optional() });
  const schema: object = z.toJSONSchema(form, { target: 'openapi-3.0', io: 'input' });
  return applyDecorators(ApiConsumes('multipart/form-data'), ApiBody({ schema }));
}
