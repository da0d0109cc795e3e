import type { Schemas } from '@holdout/client';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { DefinitionEditor } from '../manage/definition/definition-editor.js';
import { usePresets } from '../manage/definition/use-presets.js';
import { Select, type Option } from '../ui/form.js';
import { Loaded } from '../ui/loaded.js';
import { Title } from '../ui/title.js';

export function Component(): ReactNode {
  const query = usePresets();
  return (
    <>
      <Title parts={['New benchmark', 'Admin']} />
      <p className="muted">
        Start from a preset or another platform’s bundle, or paste or open your own benchmark.yaml.
        Then check it, and add the hidden labels. You see what it would create before anything is
        pushed. To keep it from the public, write <code>status: draft</code>. It is quicker to{' '}
        <Link to="/admin/new">start from a labelled file</Link>.
      </p>
      <Loaded query={query}>{(list) => <Drafts {...list} />}</Loaded>
    </>
  );
}

/** Each preset keeps its own draft, so switching between presets loses nothing that was typed. */
function Drafts({ presets, blank }: Schemas['PresetList']): ReactNode {
  const [preset, setPreset] = useState('');
  const [drafts, setDrafts] = useState<Record<string, string>>({});
  const start = presets.find(({ id }) => id === preset)?.definition ?? blank;
  return (
    <>
      <div className="toolbar">
        <Select
          label="Preset"
          value={preset}
          onChange={({ target }) => setPreset(target.value)}
          options={[
            ['', 'None: my own tasks'],
            ...presets.map(({ id, title }): Option => [id, `${title} (${id})`]),
          ]}
        />
      </div>
      <DefinitionEditor
        text={drafts[preset] ?? start}
        isEdited={Object.keys(drafts).length > 0}
        onText={(text) => setDrafts({ ...drafts, [preset]: text })}
      />
    </>
  );
}
