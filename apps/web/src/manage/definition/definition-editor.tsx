import { dataOf } from '@holdout/client';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode, type SyntheticEvent } from 'react';
import { api } from '../../api.js';
import { TextArea } from '../../ui/form.js';
import { Empty, ErrorNote, Loaded } from '../../ui/loaded.js';
import { FileButton } from './file-button.js';
import { NOTHING_CHOSEN } from './needed-files.js';
import { Push } from './push.js';

interface Props {
  text: string;
  onText: (text: string) => void;
  /** The benchmark that is being edited. Without it, the definition is meant to make a new one. */
  slug?: string;
}

export function DefinitionEditor({ text, onText, slug }: Props): ReactNode {
  const [checked, setChecked] = useState(slug && text ? text : undefined);
  const [chosen, setChosen] = useState(NOTHING_CHOSEN);
  const [line, setLine] = useState(1);
  const isCurrent = checked === text;
  const check = useQuery({
    queryKey: ['definition-check', checked],
    queryFn: () => dataOf(api.POST('/api/v1/definitions/check', { body: { definition: text } })),
    // A text that was refused is sent again only on a click.
    enabled: ({ state }) => isCurrent && state.status !== 'error',
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const open = useMutation({ mutationFn: textOf, onSuccess: onText });
  const findCursor = ({ currentTarget: area }: SyntheticEvent<HTMLTextAreaElement>): void =>
    setLine(area.value.slice(0, area.selectionStart).split('\n').length);
  return (
    <div className="columns">
      <div className="stacked">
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
                <Push {...{ text, found, chosen }} isNew={!slug} onChosen={setChosen} />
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

async function textOf(file: File): Promise<string> {
  if (file.size > 1e6) throw new Error(`${file.name} is too large to be a definition.`);
  const content = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: 'utf-16le', 0xfe: 'utf-16be' }[content[0]] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(content);
  } catch {
    throw new Error(`${file.name} is not UTF-8 text. Save it as UTF-8, or paste its text.`);
  }
}
