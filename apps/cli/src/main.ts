#!/usr/bin/env node
import { runPrecompiled } from './precompiled.js';

// Loading is a large part of the time of `score`, so it is built apart, with only the code that it needs.
if (process.argv[2] === 'score') runPrecompiled(new URL('./score.cjs', import.meta.url));
else await import(new URL('./verbs.js', import.meta.url).href);
