import { dataOf, type Schemas } from '@holdout/client';
import { useState, type ReactNode } from 'react';
import { api } from '../api.js';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import { DialogButton } from '../ui/action-button.js';
import { Input, TextArea, type Typed } from '../ui/form.js';
import { counted } from '../ui/format.js';
import { Markdown } from '../ui/markdown.js';
import { NEWS } from './use-news.js';

const bodyOf = (typed: Typed): Schemas['Announcement'] => ({
  title: typed('title'),
  text: typed('text'),
});

function Fields({ item }: { item?: Schemas['NewsItem'] }): ReactNode {
  const [text, setText] = useState(item?.text ?? '');
  return (
    <>
      <Input label="Title" name="title" defaultValue={item?.title} maxLength={200} required />
      <TextArea
        label="Text"
        hint="In Markdown."
        name="text"
        rows={7}
        value={text}
        onChange={(event) => setText(event.target.value)}
        required
      />
      <details>
        <summary>Preview</summary>
        <Markdown text={text} />
      </details>
    </>
  );
}

export function PostButton(): ReactNode {
  const { slug, status } = useBenchmark();
  const [recipients, setRecipients] = useState<number | null>();
  const post = async (typed: Typed): Promise<void> => {
    const call = api.POST(NEWS, { params: { path: { slug } }, body: bodyOf(typed) });
    setRecipients((await dataOf(call)).recipients);
  };
  return (
    <>
      <DialogButton
        label="Post an announcement"
        title="Post an announcement"
        action="Post"
        send={post}
        onOpen={() => setRecipients(undefined)}
      >
        <Fields />
        <p>
          {status === 'draft'
            ? 'In a draft it is mailed to nobody. Visitors read it once the benchmark is published.'
            : 'If the site sends mail, participants get it at once. Mail cannot be recalled.'}
        </p>
      </DialogButton>
      <span role="status">
        {recipients === null && 'Posted. This site sends no mail.'}
        {typeof recipients === 'number' &&
          `Posted. It goes by mail to ${counted(recipients, 'participant')}.`}
      </span>
    </>
  );
}

export function ChangeButtons({ item }: { item: Schemas['NewsItem'] }): ReactNode {
  const params = { path: { slug: useBenchmark().slug, id: item.id } };
  return (
    <div className="row">
      <DialogButton
        label="Edit"
        title="Edit the announcement"
        action="Save"
        send={(typed) => dataOf(api.PATCH(`${NEWS}/{id}`, { params, body: bodyOf(typed) }))}
      >
        <Fields item={item} />
        <p>It is marked as edited, and is not mailed again.</p>
      </DialogButton>
      <DialogButton
        label="Remove"
        title="Remove the announcement?"
        send={() => dataOf(api.DELETE(`${NEWS}/{id}`, { params }))}
      >
        <p>
          “{item.title}” leaves the site and the feed. Mail that has gone out cannot be recalled.
        </p>
      </DialogButton>
    </div>
  );
}
