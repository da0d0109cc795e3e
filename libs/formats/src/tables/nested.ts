/** Makes a row of each object at the end of a path, such as `passage.questions.answers`. */
import { isJsonObject, parseJson } from '../json/read-json.js';
import type { Limits } from '../limits.js';
import { InputError } from '../problems/problem.js';
import type { ProblemList } from '../problems/problem-list.js';
import { counted, quote } from '../problems/wording.js';
import { cellOf } from './columnar.js';
import { checkWidth } from './json-rows.js';
import type { RowVisitor, Table } from './table.js';

type JsonObject = Record<string, unknown>;

/** What the fields of the outermost objects are named after. */
const ROOT = 'root';

/** An object on the path: its fields by column, and the objects within it. */
interface Branch {
  cells: Map<number, string>;
  inner: Branch[];
}

/** Whether a file's one JSON object is an outermost row, and not a map of ids or of columns. */
export function startsPath(value: JsonObject, path: string): boolean {
  const [first, second] = path.split('.');
  const inner = value[first];
  return Array.isArray(inner) || (isJsonObject(inner) && Object.hasOwn(inner, second));
}

/**
 * The innermost objects' fields keep their names. Any other is named after the key that leads to its
 * object, as `questions.idx` is, so that none can pass for a row's own id or label.
 * A table that does not start the path is flat already, and is returned as it is.
 */
export function unnest(table: Table, path: string, limits: Limits): Table {
  const keys = path.split('.');
  const { file, header, hasNoLines } = table;
  const start = header?.indexOf(keys[0]) ?? -1;
  if (!header || typeof parsed(table.firstRow?.cells[start] ?? '', limits) !== 'object')
    return table;

  const columns = new Map<string, number>();
  const columnOf = (name: string): number => {
    if (!columns.has(name)) checkWidth(file, columns.set(name, columns.size).size);
    return columns.get(name) ?? 0;
  };
  const refuse = (line: number, fault: string): never => {
    const place = hasNoLines ? `Row ${counted(line)}` : 'This line';
    const message = `${place} ${fault}. The examples must be objects at ${quote(path)}.`;
    throw new InputError({ code: 'bad-layout', file, message, ...(!hasNoLines && { line }) });
  };

  const branchOf = (object: JsonObject, depth: number, line: number): Branch => {
    const next = keys.at(depth);
    const cells = new Map<number, string>();
    const put = (name: string, value: unknown): void => {
      if (cells.has(columnOf(name))) refuse(line, 'has two fields that would get one name');
      cells.set(columnOf(name), cellOf(value));
    };
    for (const [key, value] of Object.entries(object)) {
      if (next === undefined) put(key, value);
      else if (key === next) continue;
      else if (!isJsonObject(value)) put(`${keys[depth - 1] ?? ROOT}.${key}`, value);
      else for (const [field, part] of Object.entries(value)) put(`${key}.${field}`, part);
    }
    if (next === undefined) return { cells, inner: [] };
    const items: unknown[] = [object[next]].flat();
    if (!items.every(isJsonObject)) return refuse(line, `lacks objects under ${quote(next)}`);
    return { cells, inner: items.map((item) => branchOf(item, depth + 1, line)) };
  };

  const roots: { root: Branch; line: number }[] = [];
  const outerRows = table.forEachRow((cells, line) => {
    const fields = header.map((name, at) => [name, parsed(cells[at], limits)] as const);
    roots.push({ root: branchOf(Object.fromEntries(fields), 0, line), line });
  });

  const forEachRow = (visit: RowVisitor, problems?: ProblemList): number => {
    const malformed = outerRows - roots.length;
    if (malformed > 0) table.forEachRow(() => undefined, problems);
    const row = new Array<string>(columns.size).fill('');
    let rows = malformed;
    const walk = ({ cells, inner }: Branch, depth: number, line: number): void => {
      for (const [at, cell] of cells) row[at] = cell;
      for (const branch of inner) walk(branch, depth + 1, line);
      if (depth === keys.length) {
        visit(row, line);
        rows++;
      }
      for (const at of cells.keys()) row[at] = '';
    };
    for (const { root, line } of roots) walk(root, 0, line);
    return rows;
  };
  let firstRow: Table['firstRow'];
  forEachRow((cells, line) => (firstRow ??= { cells: [...cells], line }));
  const shape = { header: [...columns.keys()], width: columns.size, firstRow };
  return { file, ...shape, titleRows: 0, ...(hasNoLines && { hasNoLines }), forEachRow };
}

/** A table holds a list or an object as its JSON text. */
function parsed(cell: string, limits: Limits): unknown {
  if (!/^[[{]/.test(cell)) return cell;
  try {
    return parseJson(cell, '', limits).value;
  } catch (error) {
    if (error instanceof InputError) return cell;
    throw error;
  }
}
