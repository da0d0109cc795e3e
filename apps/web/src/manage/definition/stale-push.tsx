import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { TextArea } from '../../ui/form.js';
import { Loaded } from '../../ui/loaded.js';
import { useDefinition, type Source } from './use-definition.js';

interface Props {
  job: Schemas['Import'];
  /** It was meant to make a new benchmark. */
  isNew: boolean;
  onTake: (current: Source) => void;
  onOverwrite: (current: Source) => void;
}

/** Offers the current definition to an organiser whose push was based on an older one. */
export function StalePush({ job, isNew, onTake, onOverwrite }: Props): ReactNode {
  return (
    <>
      <p className="note bad" role="alert">
        <strong>
          Nothing was pushed:{' '}
          {isNew
            ? `the slug ${job.slug} is taken.`
            : 'there has been another push since you opened this page.'}
        </strong>{' '}
        Your text and files are kept. {isNew ? 'Change the slug, or start' : 'Start'} from the
        current definition, or see what pushing your text over it would change.
      </p>
      <Loaded query={useDefinition(job.slug, job.id)}>
        {(current) => (
          <>
            <TextArea
              label="The current definition"
              className="code"
              rows={12}
              readOnly
              value={current.definition}
            />
            <div className="row">
              <button type="button" className="primary" onClick={() => onTake(current)}>
                Edit the current definition
              </button>
              <button type="button" onClick={() => onOverwrite(current)}>
                Push mine over it…
              </button>
            </div>
          </>
        )}
      </Loaded>
    </>
  );
}
