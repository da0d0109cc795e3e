import type { PresetTask } from './preset.js';

function squad(major: number, minor: number, dev: number, hubFolder: string): PresetTask[] {
  const version = `${major}.${minor}`;
  const rules = major === 1 && { rules: 'v1' };
  const aliases = [version, `v${version}`, major, `v${major}`].map((one) => `squad-${one}`);
  const onTheHub = `${hubFolder}/validation-00000-of-00001.parquet`;
  return [
    {
      name: 'SQuAD',
      type: 'extractive-qa',
      metrics: [{ id: 'token-f1', ...rules }],
      report: [{ id: 'exact-match', ...rules }],
      aliases: [...aliases, 'squad'],
      knownSizes: { dev },
      goldNames: [`dev-v${version}.json`, onTheHub, 'validation.jsonl', 'validation.json'],
    },
  ];
}

export const squad1 = squad(1, 1, 10_570, 'plain_text');
export const squad2 = squad(2, 0, 11_873, 'squad_v2');
