/** The parts of an OpenAPI 3.0 document that a program can come to rely on. */
interface Schema {
  $ref?: string;
  type?: string;
  nullable?: boolean;
  enum?: unknown[];
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  items?: Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
}

interface Body {
  content?: Record<string, { schema?: Schema }>;
}

interface Operation {
  parameters?: { name: string; in: string; required?: boolean; schema?: Schema }[];
  requestBody?: Body;
  responses: Record<string, Body>;
}

export interface ApiDocument {
  paths: Record<string, Record<string, Operation>>;
  components?: { schemas?: Record<string, Schema> };
}

/** A route, a status, a body, or a value somewhere in one. */
interface Place {
  parent?: string;
  isInput: boolean;
  isRequired: boolean;
  /** The JSON types that it may have, `null` among them. */
  types: Set<string>;
  values: Set<string>;
}

/** What a program written against `baseline` could no longer do. */
export function apiBreaks(baseline: ApiDocument, current: ApiDocument): string[] {
  const [before, after] = [placesOf(baseline), placesOf(current)];
  const breaks: string[] = [];
  for (const [name, old] of before) {
    const now = after.get(name);
    if (now) breaks.push(...changes(old, now).map((change) => `${name}: ${change}`));
    else if (old.parent === undefined || after.has(old.parent)) breaks.push(`${name}: removed`);
  }
  for (const [name, { parent = '', isInput, isRequired }] of after) {
    if (isInput && isRequired && !before.has(name) && before.has(parent)) {
      breaks.push(`${name}: new, and required`);
    }
  }
  return breaks;
}

function changes(old: Place, now: Place): string[] {
  const lacking = (these: Set<string>, others: Set<string>): string[] =>
    [...these].filter((one) => !others.has(one));
  // An input that lists no values any more takes them all.
  const lost = old.isInput && now.values.size === 0 ? [] : lacking(old.values, now.values);
  return [
    ...lost.map((value) => `the value ${value} is removed`),
    ...(old.isInput
      ? lacking(old.types, now.types).map((type) => `no longer takes ${type}`)
      : lacking(now.types, old.types).map((type) => `may now be ${type}`)),
    ...(old.isInput && old.values.size === 0 && now.values.size > 0
      ? ['takes only some values']
      : []),
    ...(old.isInput && now.isRequired && !old.isRequired ? ['is now required'] : []),
    ...(!old.isInput && old.isRequired && !now.isRequired ? ['may now be absent'] : []),
  ];
}

function placesOf({ paths, components }: ApiDocument): Map<string, Place> {
  const places = new Map<string, Place>();

  function add(name: string, about: Omit<Place, 'types' | 'values'>, schema: Schema = {}): void {
    const place = places.get(name) ?? { ...about, types: new Set(), values: new Set() };
    places.set(name, place);
    const { $ref, type, nullable, allOf = [], anyOf = [], items, additionalProperties } = schema;
    const named = $ref === undefined ? [] : [components?.schemas?.[$ref.replace(/.*\//, '')]];
    for (const part of [...named, ...allOf, ...anyOf]) add(name, about, part);
    if (type) place.types.add(type);
    if (nullable) place.types.add('null');
    for (const value of schema.enum ?? []) place.values.add(JSON.stringify(value));

    const below = { parent: name, isInput: about.isInput, isRequired: false };
    if (items) add(`${name}[]`, below, items);
    if (typeof additionalProperties === 'object') add(`${name}.*`, below, additionalProperties);
    for (const [key, field] of Object.entries(schema.properties ?? {})) {
      const isRequired = schema.required?.includes(key) ?? false;
      add(`${name}.${key}`, { ...below, isRequired }, field);
    }
  }

  function addBody(parent: string, name: string, isInput: boolean, body: Body = {}): void {
    for (const [type, { schema }] of Object.entries(body.content ?? {})) {
      add(`${name} (${type})`, { parent, isInput, isRequired: false }, schema);
    }
  }

  for (const [path, methods] of Object.entries(paths)) {
    for (const [method, { parameters = [], requestBody, responses }] of Object.entries(methods)) {
      const route = `${method.toUpperCase()} ${path}`;
      add(route, { isInput: true, isRequired: false });
      for (const { name, in: where, required = false, schema } of parameters) {
        add(
          `${route} ${where} ${name}`,
          { parent: route, isInput: true, isRequired: required },
          schema,
        );
      }
      addBody(route, `${route} request`, true, requestBody);
      for (const [status, body] of Object.entries(responses)) {
        const reply = `${route} ${status}`;
        add(reply, { parent: route, isInput: false, isRequired: false });
        addBody(reply, reply, false, body);
      }
    }
  }
  return places;
}
