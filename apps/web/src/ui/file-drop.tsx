import { useState, type DragEvent, type ReactNode } from 'react';
import { bytes, counted } from './format.js';

export interface Picked {
  /** The file's path, including the folders that it was dropped in. */
  path: string;
  file: File;
}

interface Props {
  label: string;
  isOneFile?: boolean;
  files: Picked[];
  onChange: (files: Picked[]) => void;
}

const LISTED = 8;

/** Takes files or folders, dropped or chosen. A new choice replaces the last. */
export function FileDrop({ label, isOneFile, files, onChange }: Props): ReactNode {
  const [isOver, setOver] = useState(false);
  const [fault, setFault] = useState('');
  const take = (picked: Picked[]): void => {
    setFault(picked.length > 0 ? '' : 'There was no file in that.');
    onChange(picked.toSorted((a, b) => a.path.localeCompare(b.path, 'en', { numeric: true })));
  };
  const drop = (event: DragEvent): void => {
    event.preventDefault();
    setOver(false);
    // The items are gone once this handler returns.
    const found = [...event.dataTransfer.items].map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry ? filesIn(entry) : Promise.resolve(file ? [{ path: file.name, file }] : []);
    });
    Promise.all(found).then(
      (lists) => take(lists.flat()),
      () => setFault('The browser could not read that. Choose it with a button.'),
    );
  };
  const chooser = (words: string, extra: object): ReactNode => (
    <label className="button">
      {words}
      <input
        type="file"
        className="unseen"
        {...extra}
        onChange={({ target }) => {
          const chosen = [...(target.files ?? [])];
          take(chosen.map((file) => ({ path: file.webkitRelativePath || file.name, file })));
          // Clear the input, so that the same file can be chosen again once it is mended.
          target.value = '';
        }}
      />
    </label>
  );
  const size = files.reduce((sum, { file }) => sum + file.size, 0);
  return (
    <fieldset
      className="drop"
      data-over={isOver}
      onDragOver={(event) => (event.preventDefault(), setOver(true))}
      onDragLeave={() => setOver(false)}
      onDrop={drop}
    >
      <legend>{label}</legend>
      <div className="row">
        <span>Drop {isOneFile ? 'it' : 'files or a folder'} here, or</span>
        {isOneFile ? chooser('Choose a file', {}) : chooser('Choose files', { multiple: true })}
        {!isOneFile && chooser('Choose a folder', { webkitdirectory: '' })}
      </div>
      <p role="status">
        {fault || (files.length > 0 && `${counted(files.length, 'file')}, ${bytes(size)}`)}
      </p>
      {files.length > 0 && (
        <ul>
          {files.slice(0, LISTED).map(({ path }, at) => (
            <li key={at}>{path}</li>
          ))}
          {files.length > LISTED && <li>and {files.length - LISTED} more</li>}
        </ul>
      )}
    </fieldset>
  );
}

async function filesIn(entry: FileSystemEntry): Promise<Picked[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ path: entry.fullPath.replace(/^\//, ''), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Picked[] = [];
  // A folder is read in batches, until an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
}
