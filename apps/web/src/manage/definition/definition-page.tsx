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
  const [source, setSource] = useState<Source>();
  const [typed, setTyped] = useState<string>();
  // Text and revision are taken once and together. A later read must not replace the text under
  // the cursor, nor pass it off as based on a colleague's push.
  if (!source && (data ?? isPurged)) setSource(data ?? { definition: '' });
  return (
    <>
      <Title parts={['Definition and labels', title]} />
      <p className="muted">
        This is the last push, even if you have rolled back since. Edit it to change tasks, phases
        and tracks, or add the files that you have corrected. You see what would change before
        anything is pushed.
      </p>
      {error && <ErrorNote error={error} retry={isRefusal(error) ? undefined : refetch} />}
      {source ? (
        <DefinitionEditor
          slug={slug}
          revision={source.revision}
          text={typed ?? source.definition}
          isEdited={typed !== undefined && typed !== source.definition}
          onText={setTyped}
        />
      ) : (
        !error && <Loading />
      )}
    </>
  );
}
