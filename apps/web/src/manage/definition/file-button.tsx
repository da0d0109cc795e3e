import type { ReactNode } from 'react';
import { foldersOf, type Folder } from './folders.js';

type Props = { children: ReactNode } & (
  { onFile: (file: File) => void } | { onFolder: (folder: Folder) => void }
);

/** Chooses one file, or one folder. */
export function FileButton(props: Props): ReactNode {
  const take = (files: File[]): void => {
    if (files.length === 0) return;
    if ('onFile' in props) return props.onFile(files[0]);
    props.onFolder(foldersOf(files.map((file) => ({ path: file.webkitRelativePath, file })))[0]);
  };
  return (
    <label className="button">
      {props.children}
      <input
        type="file"
        className="unseen"
        {...('onFolder' in props && { webkitdirectory: '' })}
        onChange={({ target }) => {
          take([...(target.files ?? [])]);
          // Clear the input, so that the same file can be chosen again once it is mended.
          target.value = '';
        }}
      />
    </label>
  );
}
