import { dataOf, isUnfinished, LEAKAGE, type AuditParams } from '@holdout/client';
import type { ReactNode } from 'react';
import { api, withQuery } from '../../api.js';
import type { Phase } from '../../benchmark/use-benchmark.js';
import { Checkbox, Form, type Typed } from '../../ui/form.js';
import { count, counted } from '../../ui/format.js';
import { Empty } from '../../ui/loaded.js';
import { ProblemsNote } from '../../ui/problems.js';
import type { Version } from '../use-preview.js';
import { SwitchButton } from '../version-buttons.js';
import { VersionPreview } from '../version-preview.js';
import type { Leakage } from './use-leakage.js';

type Reason = NonNullable<Leakage['clean']>['reasons'][number];

const REASONS: Record<Reason, { words: string; isUsual?: true }> = {
  exact: { words: 'Exact duplicates', isUsual: true },
  normalised: { words: 'Duplicates but for case and punctuation', isUsual: true },
  near: { words: 'Near duplicates', isUsual: true },
  contaminated: { words: 'Likely contaminated', isUsual: true },
  overlap: { words: 'Overlapping a corpus' },
  possible: { words: 'Short matches, which may be chance' },
  'shared-field': { words: 'Sharing a field with train' },
  repeated: { words: 'Repeats within the test set' },
};

interface Props {
  leakage: Leakage;
  params: AuditParams;
  phase: Phase;
  versions: Version[];
}

export function CleanPart({
  leakage: { flags, clean },
  params,
  phase,
  versions,
}: Props): ReactNode {
  const offered = (Object.keys(REASONS) as Reason[]).filter((reason) => flags[reason] > 0);
  const send = (typed: Typed): Promise<unknown> => {
    const body = { reasons: offered.filter((reason) => typed(reason)) };
    return dataOf(api.POST(`${LEAKAGE}/clean`, { params, body }));
  };
  const { slug, version } = params.path;
  const file = withQuery(`/api/v1/benchmarks/${slug}/versions/${version}/leakage/flags.tsv`, {
    ...params.query,
    reasons: clean?.reasons.join(),
  });
  const derived = versions.find((one) => one.version === clean?.version);
  const live = versions.find(({ isLive }) => isLive)?.version ?? phase.version;
  return (
    <>
      <section>
        <h2>Scores on the clean part</h2>
        {offered.length === 0 ? (
          <Empty>No example is flagged.</Empty>
        ) : (
          <Form action="Score the clean part" send={send}>
            <p>
              This makes a version without the examples that you tick, and rescores every entry on
              it. Only organisers see it, and the board stays as it is until you switch.
            </p>
            {offered.map((reason) => (
              <Checkbox
                key={reason}
                name={reason}
                label={`${REASONS[reason].words} (${count(flags[reason])})`}
                defaultChecked={clean?.reasons.includes(reason) ?? REASONS[reason].isUsual}
              />
            ))}
          </Form>
        )}
        {isUnfinished(clean) && (
          <p className="note info" role="status">
            The version is being made.
          </p>
        )}
        <ProblemsNote tone="bad" problems={clean?.problems} />
        {clean && derived && (
          <div className="note good" role="status">
            <p>
              Version {derived.version} leaves out {counted(clean.examples, 'example')}
              {derived.isLive && ', and is live'}. To keep them out of later pushes, add{' '}
              <a href={file}>their list</a> to the definition’s <code>leaveOut</code> file.
            </p>
            {!derived.isLive && derived.waiting === 0 && (
              <SwitchButton {...{ phase, live }} of={derived} />
            )}
          </div>
        )}
      </section>
      {derived && !derived.isLive && <VersionPreview {...{ phase, live }} of={derived} />}
    </>
  );
}
