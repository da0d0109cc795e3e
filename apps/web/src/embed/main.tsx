import './embed.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { queryClient } from '../api.js';
import { EmbeddedBoard } from './embedded-board.js';

// The entry point of /embed/SLUG. It has no router, so no other page of the site can appear in it.

const slug = decodeURIComponent(location.pathname.split('/')[2]);
const url: Partial<Record<string, string>> = Object.fromEntries(
  new URLSearchParams(location.search),
);
const { phase, track, rows = '10', theme } = url;
if (theme) document.documentElement.dataset.theme = theme;

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      {/^[1-9]\d?$|^100$/.test(rows) ? (
        <EmbeddedBoard slug={slug} query={{ phase, track, limit: Number(rows) }} />
      ) : (
        <p className="note bad" role="alert">
          In this board’s address, <code>rows</code> must be a whole number from 1 to 100.
        </p>
      )}
    </QueryClientProvider>
  </StrictMode>,
);
