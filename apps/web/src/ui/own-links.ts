import { createContext } from 'react';

// Apart from markdown.tsx, so that a layout can provide it without loading the parser.

/** Gives the path on this site that a link in Markdown stands for, if there is one. */
export const OwnLinks = createContext<(href: string) => string | undefined>(() => undefined);
