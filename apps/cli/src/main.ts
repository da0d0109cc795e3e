#!/usr/bin/env node
// Loading is a large part of the time of `score`, so it is built apart, with only the code that it needs.
const entry = process.argv[2] === 'score' ? 'score' : 'verbs';
await import(new URL(`./${entry}.js`, import.meta.url).href);
