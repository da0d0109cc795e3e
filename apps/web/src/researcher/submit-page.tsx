import './researcher.css';
import { useState, type ReactNode, type SubmitEvent } from 'react';
import { SubmitCommands } from '../benchmark/submit-commands.js';
import { phaseOf, useBenchmark } from '../benchmark/use-benchmark.js';
import { useRules } from '../benchmark/use-rules.js';
import { VenuePicker } from '../benchmark/venue-picker.js';
import { isWaiting, useSubmission } from '../entry/use-submission.js';
import { organises, SignedIn, useViewer } from '../shell/viewer.js';
import { FileDrop, type Picked } from '../ui/file-drop.js';
import { Checkbox } from '../ui/form.js';
import { ErrorNote, Loaded } from '../ui/loaded.js';
import { Title } from '../ui/title.js';
import { useUrlState } from '../ui/url-state.js';
import { DeclaredFields, NameFields } from './entry-fields.js';
import { Outcome } from './outcome.js';
import { obstacleIn, QuotaFacts, useQuota, type Venue } from './quota.js';
import { Terms } from './terms.js';
import { useSend } from './use-send.js';

export function Component(): ReactNode {
  const { title } = useBenchmark();
  const { data: viewer } = useViewer();
  return (
    <>
      <Title parts={['Submit', title]} />
      <div className="toolbar">
        <VenuePicker />
      </div>
      <SignedIn to="submit from the browser">{({ id }) => <Submitting key={id} />}</SignedIn>
      {viewer?.user === null && (
        <div className="prose">
          <SubmitCommands />
        </div>
      )}
    </>
  );
}

function useVenue(): Venue {
  const [url] = useUrlState();
  const { name, tracks } = phaseOf(useBenchmark(), url.phase);
  return { phase: name, track: (tracks.find((one) => one.name === url.track) ?? tracks[0]).name };
}

/** Those that are filled in. */
const fieldsOf = (form: HTMLFormElement): Record<string, string> =>
  Object.fromEntries(
    [...new FormData(form)].filter(
      (field): field is [string, string] => typeof field[1] === 'string' && field[1].trim() !== '',
    ),
  );

function Submitting(): ReactNode {
  const { slug } = useBenchmark();
  const venue = useVenue();
  const [quota, rules, viewer] = [useQuota(venue), useRules(), useViewer()];
  const [files, setFiles] = useState<Picked[]>([]);
  const [isBaseline, setBaseline] = useState(false);
  const { sending, bar } = useSend();
  const { data: accepted, variables: sent } = sending;
  const followed = useSubmission(accepted?.id ?? '');
  const entry = accepted && (followed.data ?? accepted);

  const isSame = sent?.files === files && JSON.stringify(sent.venue) === JSON.stringify(venue);
  const isEntered =
    isSame && !sent.isCheck && entry && (isWaiting(entry) || entry.status === 'scored');
  const needsTerms = !isBaseline && rules.data?.terms?.acceptedAt === null;
  const obstacle = !isBaseline && quota.data && obstacleIn(quota.data);
  const canCheck = files.length > 0 && !needsTerms && !sending.isPending;
  const canSubmit = canCheck && !obstacle && !isEntered;
  const hint =
    (needsTerms && 'Accept the terms first.') ||
    (obstacle && `${obstacle} You can still check files.`) ||
    (files.length === 0 && 'Choose the files first.') ||
    (isEntered && 'These files are submitted. Choose others to submit again.') ||
    'A check finds problems in the files. It scores nothing and spends no quota.';

  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const isCheck = event.nativeEvent.submitter?.id !== 'submit-entry';
    if (!(isCheck ? canCheck : canSubmit)) return;
    const fields = { ...(isCheck && { name: 'Check' }), ...fieldsOf(event.currentTarget) };
    sending.mutate({ venue, isCheck, isBaseline, fields, files });
  };

  return (
    <div className="columns">
      <section>
        <h2>Submit predictions</h2>
        <div className="quota">
          <Loaded query={quota}>{(left) => <QuotaFacts quota={left} />}</Loaded>
        </div>
        <Loaded query={rules}>{({ terms }) => <Terms terms={terms} />}</Loaded>
        <form className="form" onSubmit={submit}>
          <FileDrop label="Predictions" files={files} onChange={setFiles} />
          <NameFields />
          <Checkbox
            label="Private"
            hint="Keeps it off the board. It still spends quota."
            name="private"
            value="true"
          />
          <Checkbox
            label="Anonymous"
            hint="Hides your team and the entry’s links from the public."
            name="anonymous"
            value="true"
          />
          {organises(viewer.data, slug) && (
            <Checkbox
              label="Baseline"
              hint="A point of reference, outside quota and deadlines."
              checked={isBaseline}
              onChange={({ target }) => setBaseline(target.checked)}
            />
          )}
          <DeclaredFields />
          {/* The check is first, so that Enter in a field spends nothing. */}
          <div className="row">
            <button formNoValidate aria-disabled={!canCheck} aria-describedby="submit-hint">
              Check the files
            </button>
            <button
              id="submit-entry"
              className="primary"
              aria-disabled={!canSubmit}
              aria-describedby="submit-hint"
            >
              Submit
            </button>
          </div>
          <p id="submit-hint" className={obstacle ? 'note warn' : 'muted'}>
            {hint}
          </p>
          {bar}
          {sending.error && <ErrorNote error={sending.error} />}
        </form>
      </section>
      <div>
        {/* "Valid" would mislead beside files that were not checked. */}
        {entry && sent && (isSame || entry.status !== 'valid') && (
          <Outcome key={entry.id} query={followed} isCheck={sent.isCheck} />
        )}
        <SubmitCommands />
      </div>
    </div>
  );
}
