import './proposal/proposal.css';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { usePresets } from '../manage/definition/use-presets.js';
import type { Policies } from '../manage/settings/phase-settings.js';
import { FileDrop, type Picked } from '../ui/file-drop.js';
import { LeaveGuard } from '../ui/leave-guard.js';
import { ErrorNote, Loaded } from '../ui/loaded.js';
import { ProblemsNote } from '../ui/problems.js';
import { Title } from '../ui/title.js';
import { useUpload } from '../ui/upload.js';
import { Created, type Creation } from './proposal/created.js';
import { NOTHING_TYPED, ProposalForm } from './proposal/proposal-form.js';
import { ALWAYS, finished, type Proposal } from './proposal/use-proposal.js';

export function Component(): ReactNode {
  const [creation, setCreation] = useState<Creation>();
  const presets = usePresets();
  return (
    <>
      <Title parts={['New benchmark', 'Admin']} />
      {creation ? (
        <Created {...creation} />
      ) : (
        <Loaded query={presets}>
          {({ policies }) => <Steps policies={policies} onCreated={setCreation} />}
        </Loaded>
      )}
    </>
  );
}

interface Props {
  policies: Policies;
  onCreated: (creation: Creation) => void;
}

function Steps({ policies, onCreated }: Props): ReactNode {
  const upload = useUpload<Proposal>();
  // What does not depend on the file outlives the choice of another.
  const [typed, setTyped] = useState(NOTHING_TYPED);
  const read = useMutation({
    mutationFn: async (files: Picked[]): Promise<Proposal> => {
      const fields = { choices: JSON.stringify(ALWAYS) };
      return finished(await upload.send({ url: '/api/v1/proposals', fields, files }));
    },
  });
  const first = read.data;
  return (
    <div className="stacked proposal">
      <LeaveGuard when={Boolean(first?.report) || typed !== NOTHING_TYPED} />
      <p className="muted">
        Give a test set with its labels, and correct what we propose. The labels stay hidden. You
        can also <Link to="yaml">write a benchmark.yaml, or import a bundle</Link> from Codabench,
        CodaLab or EvalAI.
      </p>
      <FileDrop
        label="A labelled file, or the folder of a known data set such as GLUE"
        files={read.variables ?? []}
        onChange={(files) => files.length > 0 && read.mutate(files)}
      />
      {upload.bar}
      {read.isPending && !upload.bar && (
        <p className="note info" role="status">
          A worker reads it.
        </p>
      )}
      {read.error && <ErrorNote error={read.error} />}
      {first?.report ? (
        <ProposalForm
          key={first.id}
          first={{ ...first, report: first.report }}
          onTyped={setTyped}
          {...{ typed, policies, onCreated }}
        />
      ) : (
        <ProblemsNote tone="bad" title="It could not be read." problems={first?.problems} />
      )}
    </div>
  );
}
