import type { ReactNode } from 'react';

interface Props {
  onFile: (file: File) => void;
  children: ReactNode;
}

export function FileButton({ onFile, children }: Props): ReactNode {
  return (
    <label className="button">
      {children}
      <input
        type="file"
        className="unseen"
        onChange={({ target }) => {
          if (target.files?.[0]) onFile(target.files[0]);
          // So that the same file can be chosen again once it is mended.
          target.value = '';
        }}
      />
    </label>
  );
}
