import './researcher.css';
import { isUnfinished } from '@holdout/client';
import { useRef, useState, type ReactNode, type SubmitEvent } from 'react';
import { PhaseTrackPicker } from '../benchmark/phase-track-picker.js';
import { SubmitCommands } from '../benchmark/submit-commands.js';
import { TrackToEnterPicker, useTrackToEnter } from '../benchmark/track-to-enter.js';
import { phaseOf, useBenchmark } from '../benchmark/use-benchmark.js';
import { useRules } from '../benchmark/use-rules.js';
import { useSubmission } from '../entry/use-submission.js';
import { LatestNews } from '../news/latest-news.js';
import { organises, SignedIn, useViewer } from '../shell/viewer.js';
import { FieldFaults, useFieldFaults } from '../ui/field-faults.js';
import { FileDrop, type Picked } from '../ui/file-drop.js';
import { Checkbox } from '../ui/form.js';
import { ErrorNote, Loaded } from '../ui/loaded.js';
import { Title } from '../ui/title.js';
import { useUrlState } from '../ui/url-state.js';
import { useColumnChoice } from './column-choice.js';
import { DeclaredFields, NameFields } from './entry-fields.js';
import { Outcome } from './outcome.js';
import { OwnFields } from './own-fields.js';
import { obstacleIn, QuotaFacts, TrackQuotaFacts, useQuota } from './quota.js';
import { Terms } from './terms.js';
import { TrackVerdicts, useVerdicts } from './track-verdicts.js';
import { useSend } from './use-send.js';

export function Component(): ReactNode {
  const { title } = useBenchmark();
  const { data: viewer } = useViewer();
  return (
    <>
      <Title parts={['Submit', title]} />
      <LatestNews />
      <div className="toolbar">
        <PhaseTrackPicker phaseOnly />
        <TrackToEnterPicker />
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

/** The form's fields that are filled in. */
const fieldsOf = (form: HTMLFormElement): Record<string, string> =>
  Object.fromEntries(
    [...new FormData(form)].filter(
      (field): field is [string, string] => typeof field[1] === 'string' && field[1].trim() !== '',
    ),
  );

function Submitting(): ReactNode {
  const { slug, fields: asked } = useBenchmark();
  const [url] = useUrlState();
  const [phase, track] = [phaseOf(useBenchmark(), url.phase), useTrackToEnter()];
  const phaseAndTrack = { phase: phase.name, track };
  const quota = useQuota({ phase: phase.name, track: track ?? phase.tracks[0].name });
  const [rules, viewer] = [useRules(), useViewer()];
  const [files, setFiles] = useState<Picked[]>([]);
  const [isBaseline, setBaseline] = useState(false);
  const { sending, bar } = useSend();
  const { data: accepted, variables: sent } = sending;
  const form = useRef<HTMLFormElement>(null);
  const { faults, rest } = useFieldFaults(form, sending.error);
  const toOne = accepted && 'id' in accepted ? accepted : undefined;
  const toAll = accepted && 'submissions' in accepted ? accepted : undefined;
  const [followed, verdicts] = [useSubmission(toOne?.id ?? ''), useVerdicts(toAll)];
  const entries = toOne ? [followed.data ?? toOne] : (verdicts.data ?? toAll?.submissions ?? []);

  const target = JSON.stringify(phaseAndTrack);
  const isSameUpload = sent?.files === files && JSON.stringify(sent.phaseAndTrack) === target;
  const { parts: columns, fieldset } = useColumnChoice(files, target, isSameUpload ? entries : []);
  const isSame = isSameUpload && JSON.stringify(sent.columns) === JSON.stringify(columns);
  const isEntered =
    isSame && !sent.isCheck && entries.some((one) => isUnfinished(one) || one.status === 'scored');
  // A verdict on files would mislead beside other files, or "Valid" beside another column.
  const outdated = isSameUpload ? ['valid'] : ['valid', 'rejected', 'failed'];
  const isShown = sent && (isSame || entries.every(({ status }) => !outdated.includes(status)));
  const needsTerms = !isBaseline && rules.data?.terms?.acceptedAt === null;
  const obstacle =
    !isBaseline && quota.data && obstacleIn(track ? quota.data : { ...quota.data, left: null });
  const canCheck = files.length > 0 && !needsTerms && !sending.isPending;
  const canSubmit = canCheck && !obstacle && !isEntered;
  const hint =
    (needsTerms && 'Accept the terms first.') ||
    (obstacle && <>{obstacle} You can still check files.</>) ||
    (files.length === 0 && 'Choose the files first.') ||
    (isEntered && 'These files are submitted. Choose others to submit again.') ||
    'A check finds problems in the files. It scores nothing and spends no quota.';

  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const isCheck = event.nativeEvent.submitter?.id !== 'submit-entry';
    if (!(isCheck ? canCheck : canSubmit)) return;
    const fields = { ...(isCheck && { name: 'Check' }), ...fieldsOf(event.currentTarget) };
    sending.mutate({ phaseAndTrack, isCheck, isBaseline, fields, columns, files });
  };

  return (
    <div className="columns">
      <section>
        <h2>Submit predictions</h2>
        <div className="quota">
          <Loaded query={quota}>
            {(left) => (track ? <QuotaFacts quota={left} /> : <TrackQuotaFacts quota={left} />)}
          </Loaded>
        </div>
        <Loaded query={rules}>{({ terms }) => <Terms terms={terms} />}</Loaded>
        <form ref={form} className="form" onSubmit={submit}>
          <FileDrop label="Predictions" files={files} onChange={setFiles} />
          <FieldFaults value={faults}>
            <NameFields />
            <OwnFields fields={asked} isBaseline={isBaseline} />
          </FieldFaults>
          <Checkbox
            label="Private"
            hint="Keeps it off the board. It still spends quota."
            name="private"
            value="true"
          />
          <Checkbox
            label="Anonymous"
            hint="Hides your team, and the entry’s links and text fields, from the public."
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
          <FieldFaults value={faults}>
            <DeclaredFields />
          </FieldFaults>
          {!isBaseline && !obstacle && quota.data?.late && (
            <p className="note warn">
              <strong>A submission now would be late.</strong> This phase has been closed and
              revealed, so the entry would not rank.
            </p>
          )}
          {fieldset}
          {/* The check button comes first, so that Enter in a field spends no quota. */}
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
          {rest && isSameUpload && <ErrorNote error={rest} />}
        </form>
      </section>
      <div>
        {isShown && toOne && <Outcome key={toOne.id} query={followed} isCheck={sent.isCheck} />}
        {isShown && toAll && (
          <TrackVerdicts
            key={entries[0].id}
            accepted={toAll}
            query={verdicts}
            isCheck={sent.isCheck}
          />
        )}
        <SubmitCommands />
      </div>
    </div>
  );
}
