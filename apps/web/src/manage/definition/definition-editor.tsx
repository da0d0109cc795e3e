import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode, type SyntheticEvent } from 'react';
import { TextArea } from '../../ui/form.js';
import { LeaveGuard } from '../../ui/leave-guard.js';
import { Empty, ErrorNote, Loaded } from '../../ui/loaded.js';
import { BundleImport, type Bundle } from './bundle-import.js';
import { NOTHING_CHOSEN, type Chosen } from './chosen-files.js';
import { FileButton } from './file-button.js';
import { Push } from './push.js';
import { useCheck } from './use-check.js';
import type { Source } from './use-definition.js';

interface Props {
  text: string;
  /** Whether the page holds a text other than the one that it began with. */
  isEdited: boolean;
  onText: (text: string) => void;
  /** The benchmark that is being edited. Without it, the definition is meant to make a new one. */
  slug?: string;
  /** That benchmark's revision when its definition was loaded, unless a purge has deleted it. */
  revision?: number;
}

export function DefinitionEditor({ text, isEdited, onText, slug, revision }: Props): ReactNode {
  const [checked, setChecked] = useState(slug && text ? text : undefined);
  const [chosen, setChosen] = useState(NOTHING_CHOSEN);
  const [line, setLine] = useState(1);
  // The revisions that this page has since pushed or taken, by slug.
  const [revisions, setRevisions] = useState(new Map<string, number | undefined>());
  const rebase = (of: string, to?: number): void =>
    setRevisions((known) => new Map(known).set(of, to));
  const [earlierTexts, setEarlierTexts] = useState<string[]>([]);
  const take = (of: string, current: Source): void => {
    setEarlierTexts([text, ...earlierTexts]);
    rebase(of, current.revision);
    onText(current.definition);
    setChecked(current.definition);
  };
  const [bundle, setBundle] = useState<Bundle>();
  const takeBundle = (converted: Bundle, definition: string): void => {
    setBundle(converted);
    setChosen(NOTHING_CHOSEN);
    onText(definition);
    setChecked(definition);
  };
  const isCurrent = checked === text;
  const check = useCheck(checked, bundle?.id, isCurrent);
  const [pushed, setPushed] = useState<{ text: string; chosen: Chosen }>();
  const isUnsaved = pushed
    ? text !== pushed.text || chosen !== pushed.chosen
    : isEdited || chosen !== NOTHING_CHOSEN;
  const open = useMutation({ mutationFn: textOf, onSuccess: onText });
  const findCursor = ({ currentTarget: area }: SyntheticEvent<HTMLTextAreaElement>): void =>
    setLine(area.value.slice(0, area.selectionStart).split('\n').length);
  return (
    <div className="columns">
      <LeaveGuard when={isUnsaved} />
      <div className="stacked">
        <BundleImport slug={slug} bundle={bundle} onConverted={takeBundle} />
        <TextArea
          label="benchmark.yaml"
          hint={`The cursor is on line ${line}.`}
          className="code"
          rows={24}
          spellCheck={false}
          autoCapitalize="off"
          value={text}
          onChange={({ target }) => onText(target.value)}
          onSelect={findCursor}
        />
        <div className="row">
          <button
            type="button"
            className={isCurrent ? undefined : 'primary'}
            onClick={() => (isCurrent ? void check.refetch() : setChecked(text))}
          >
            Check the definition
          </button>
          <FileButton onFile={open.mutate}>Open a benchmark.yaml</FileButton>
        </div>
        {open.error && <ErrorNote error={open.error} />}
        {earlierTexts.map((earlier, at) => (
          <TextArea
            key={at}
            label="Your earlier text"
            hint="It was not pushed. Copy your changes from it before you leave this page."
            className="code"
            rows={12}
            readOnly
            value={earlier}
          />
        ))}
      </div>
      <div className="stacked">
        <h2>Files</h2>
        {isCurrent ? (
          <Loaded query={check}>
            {(found) =>
              slug && found.slug !== slug ? (
                <p className="note bad" role="alert">
                  This definition has the slug {found.slug}, and this benchmark is {slug}. A slug
                  cannot change, so put it back.
                </p>
              ) : (
                <Push
                  {...{ text, found, chosen, bundle }}
                  basedOn={revisions.get(found.slug) ?? (slug ? revision : 0)}
                  onChosen={setChosen}
                  onPushed={(job) => {
                    rebase(found.slug, job.revision ?? undefined);
                    setPushed({ text, chosen });
                  }}
                  onTake={(current) => take(found.slug, current)}
                />
              )
            }
          </Loaded>
        ) : (
          <>
            {check.error && <ErrorNote error={check.error} />}
            <Empty>Check the definition to see which files it needs.</Empty>
          </>
        )}
      </div>
    </div>
  );
}

/** The browser decodes the file: as UTF-8, unless a byte-order mark says UTF-16. */
async function textOf(file: File): Promise<string> {
  if (file.size > 1e6) throw new Error(`${file.name} is too large to be a definition.`);
  const reader = new FileReader();
  reader.readAsText(file);
  await new Promise((resolve) => (reader.onloadend = resolve));
  if (typeof reader.result !== 'string') throw new Error(reader.error?.message);
  if (!reader.result.includes('\uFFFD')) return reader.result;
  try {
    // U+FFFD replaces bytes that could not be decoded, but a valid file may also contain it.
    return new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    throw new Error(`${file.name} is not UTF-8 text. Save it as UTF-8, or paste its text.`);
  }
}
