import { useEffect, useRef, type ReactNode } from 'react';
import { Input, Select, type Option } from './form.js';
import { useUrlState } from './url-state.js';

const TYPING_MS = 200;

/** A search field whose text is kept in the page's address. */
export function Search({
  urlKey,
  ...words
}: Record<'urlKey' | 'label' | 'placeholder', string>): ReactNode {
  const [{ [urlKey]: search = '' }, set] = useUrlState();
  const field = useRef<HTMLInputElement>(null);
  const timer = useRef<number>(undefined);
  // Follow the URL when it changes by other means, such as the back button.
  useEffect(() => {
    if (field.current && timer.current === undefined) field.current.value = search;
  }, [search]);
  useEffect(() => () => clearTimeout(timer.current), []);
  return (
    <Input
      ref={field}
      {...words}
      type="search"
      maxLength={100}
      onChange={({ target }) => {
        clearTimeout(timer.current);
        timer.current = window.setTimeout(() => {
          timer.current = undefined;
          set({ [urlKey]: target.value }, true);
        }, TYPING_MS);
      }}
    />
  );
}

/** A choice that is kept in the page's address. The first option's value is ''. */
export function Filter(props: { urlKey: string; label: string; options: Option[] }): ReactNode {
  const { urlKey, ...rest } = props;
  const [{ [urlKey]: value = '' }, set] = useUrlState();
  return (
    <Select {...rest} value={value} onChange={({ target }) => set({ [urlKey]: target.value })} />
  );
}
