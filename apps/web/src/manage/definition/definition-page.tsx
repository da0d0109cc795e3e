import { useState, type ReactNode } from 'react';
import { isRefusal } from '../../api.js';
import { useBenchmark } from '../../benchmark/use-benchmark.js';
import { ErrorNote, Loading } from '../../ui/loaded.js';
import { Title } from '../../ui/title.js';
import { DefinitionEditor } from './definition-editor.js';
import { useDefinition, type Source } from './use-definition.js';

export function Component(): ReactNode {
  const { slug, title } = useBenchmark();
  const { data, error, refetch } = useDefinition(slug, 'editor');
  const isPurged = isRefusal(error) && error.document.code === 'not-found';
  const [draft, setDraft] = useState<Source>();
  // Text and revision are taken once and together. A later read must not replace the text under
  // the cursor, nor pass it off as based on a colleague's push.
  if (!draft && (data ?? isPurged)) setDraft(data ?? { definition: '' });
  return (
    <>
      <Title parts={['Definition and labels', title]} />
      <p className="muted">
        This is the last push, even if you have rolled back since. Edit it to change phases, tracks
        and dates, or add the files that you have corrected. You see what would change before
        anything is pushed.
      </p>
      {error && <ErrorNote error={error} retry={isRefusal(error) ? undefined : refetch} />}
      {draft ? (
        <DefinitionEditor
          slug={slug}
          revision={draft.revision}
          text={draft.definition}
          onText={(definition) => setDraft({ ...draft, definition })}
        />
      ) : (
        !error && <Loading />
      )}
    </>
  );
}
