/** The dates, quota and policy of each phase, read from a definition's text and written back. */
import type { Schemas } from '@holdout/client';
import { isAlias, isMap, isNode, isSeq, parseDocument, visit, type Document } from 'yaml';
import { withKey, type Path } from './yaml-edit.js';

type Values = Record<string, unknown>;

/** Each is as the definition writes it, and empty if it is not set. */
export const SETTINGS = [
  'feedback',
  'opens',
  'closes',
  'reveal.at',
  'reveal.every',
  'quota.perDay',
  'quota.perMonth',
  'quota.total',
] as const;
export type Setting = (typeof SETTINGS)[number];
export type Settings = Record<Setting, string>;

const KEYS = ['feedback', 'quota', 'opens', 'closes', 'reveal'];

export interface PhaseSettings {
  /** Undefined if the definition lists no phases. */
  name?: string;
  /** Where its own keys are written. */
  path: Path;
  settings: Settings;
}

export type Policies = Schemas['PresetList']['policies'];

export const policyIn = (policies: Policies, feedback: unknown): Policies[number] | undefined =>
  policies.find((one) => one.feedback === feedback);

const mapOf = (value: unknown): Values =>
  typeof value === 'object' && value !== null ? (value as Values) : {};
const textOf = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : '';

function phasePaths(document: Document): Path[] {
  const phases = document.get('phases');
  if (isSeq(phases)) return phases.items.map((_, at) => ['phases', at]);
  return [phases ? ['phases'] : []];
}

/** A phase's own keys, and those that it takes from the top level. */
function layersOf(
  document: Document,
  path: Path,
  policies: Policies,
): { own: Values; inherited: Values } {
  const top = mapOf(document.toJS());
  if (path.length === 0) return { own: top, inherited: {} };
  const own = mapOf(path.reduce<unknown>((value, key) => mapOf(value)[key], top));
  const reveal = policyIn(policies, own.feedback ?? top.feedback)?.seals ? top.reveal : undefined;
  return { own, inherited: { ...top, reveal } };
}

/** An edit of a value that is shared through an anchor would reach further than it seems to. */
function isPlain(document: Document, path: Path): boolean {
  const map = document.getIn(path, true);
  if (!isMap(map) || map.has('<<')) return false;
  let isShared = false;
  for (const node of KEYS.map((key) => map.get(key, true))) {
    if (!isNode(node)) continue;
    visit(node, { Node: (_, one) => void (isShared ||= isAlias(one) || Boolean(one.anchor)) });
  }
  return !isShared;
}

/** Undefined if the text is not one that a form can edit. */
export function readSettings(text: string, policies: Policies): PhaseSettings[] | undefined {
  const document = parseDocument(text);
  if (document.errors.length > 0) return undefined;
  const paths = phasePaths(document);
  if (![[], ...paths].every((path) => isPlain(document, path))) return undefined;
  return paths.map((path) => {
    const { own, inherited } = layersOf(document, path, policies);
    const merged = { ...inherited, ...own };
    const entries = SETTINGS.map((setting) => [
      setting,
      textOf(setting.split('.').reduce<unknown>((value, key) => mapOf(value)[key], merged)),
    ]);
    const name = path.length > 0 ? textOf(own.name) : undefined;
    return { name, path, settings: Object.fromEntries(entries) as Settings };
  });
}

/** Writes into the phase at `path`, and so leaves the other phases as they are. */
export function withSettings(
  text: string,
  path: Path,
  changes: Partial<Settings>,
  policies: Policies,
): string {
  let edited = text;
  const now = (): Settings | undefined =>
    readSettings(edited, policies)?.find((phase) => phase.path.join() === path.join())?.settings;
  for (const setting of SETTINGS) {
    const value = changes[setting];
    if (value !== undefined && value !== now()?.[setting])
      edited = withSetting(edited, path, setting, value, policies);
  }
  // A policy that hides nothing may have no reveal.
  return policyIn(policies, now()?.feedback)?.seals
    ? edited
    : withKey(edited, path, 'reveal', undefined);
}

function withSetting(
  text: string,
  path: Path,
  setting: Setting,
  typed: string,
  policies: Policies,
): string {
  const [key, part] = setting.split('.') as [string, string?];
  const { own, inherited } = layersOf(parseDocument(text), path, policies);
  const put = (value: unknown): string => withKey(text, path, key, value, ['name', ...KEYS]);
  const value = typed === '' ? undefined : /^[1-9]\d{0,9}$/.test(typed) ? Number(typed) : typed;
  // Without its own key, a phase would go back to the top level's value.
  if (!part) return put(value ?? (inherited[key] ? null : undefined));

  const parts = { ...mapOf(own[key] ?? inherited[key]), [part]: value };
  if (Object.values(parts).every((one) => one === undefined))
    return put(key === 'quota' ? 'none' : inherited[key] ? {} : undefined);
  const isOwnMap = typeof own[key] === 'object' && own[key] !== null;
  return isOwnMap ? withKey(text, [...path, key], part, value) : put(parts);
}
