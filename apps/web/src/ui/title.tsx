import { useEffect } from 'react';

/** The window's title, most particular part first. */
export function Title({ parts }: { parts: string[] }): null {
  const title = [...parts, 'Holdout'].join(' · ');
  useEffect(() => void (document.title = title), [title]);
  return null;
}
