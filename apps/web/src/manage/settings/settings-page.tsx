import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useBenchmark } from '../../benchmark/use-benchmark.js';
import { LeaveGuard } from '../../ui/leave-guard.js';
import { Loaded } from '../../ui/loaded.js';
import { Title } from '../../ui/title.js';
import { NOTHING_CHOSEN } from '../definition/chosen-files.js';
import { Push } from '../definition/push.js';
import { problemsOf, useCheck } from '../definition/use-check.js';
import { useDefinition, type Source } from '../definition/use-definition.js';
import { usePresets } from '../definition/use-presets.js';
import type { Policies } from './phase-settings.js';
import { SettingsForm, withEdits, type Edits } from './settings-form.js';

export function Component(): ReactNode {
  const { slug, title } = useBenchmark();
  const presets = usePresets();
  return (
    <>
      <Title parts={['Dates and quota', title]} />
      <p className="muted">
        This form edits <Link to="../definition">the definition</Link>, and keeps its comments. You
        see what would change before anything is pushed.
      </p>
      <Loaded query={useDefinition(slug, 'settings')}>
        {(first) => (
          <Loaded query={presets}>{({ policies }) => <Editor {...{ first, policies }} />}</Loaded>
        )}
      </Loaded>
    </>
  );
}

function Editor({ first, policies }: { first: Source; policies: Policies }): ReactNode {
  // A later read must not pass these edits off as based on a colleague's push.
  const [original, setOriginal] = useState(first.definition);
  const [saved, setSaved] = useState(first);
  const [edits, setEdits] = useState<Edits>([]);
  const text = withEdits(original, edits, policies);
  const isEdited = edits.length > 0;
  const check = useCheck(text, undefined, isEdited);
  const problems = problemsOf(check);
  const take = (current: Source): void => {
    setOriginal(current.definition);
    setSaved(current);
  };
  return (
    <div className="stacked">
      <LeaveGuard when={text !== saved.definition} />
      <SettingsForm text={original} onEdits={setEdits} {...{ edits, policies, problems }} />
      {problems.length > 0 ? (
        <p role="status">Nothing can be pushed until the fields above are mended.</p>
      ) : (
        isEdited && (
          <Loaded query={check}>
            {(found) => (
              <Push
                key={text}
                {...{ text, found }}
                chosen={NOTHING_CHOSEN}
                basedOn={saved.revision}
                onPushed={(job) =>
                  setSaved({ definition: text, revision: job.revision ?? undefined })
                }
                onTake={take}
              />
            )}
          </Loaded>
        )
      )}
    </div>
  );
}
