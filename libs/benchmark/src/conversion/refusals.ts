import { InputError } from '@holdout/formats';
import type { Section } from './section.js';

export const takesOnlyCode = (section: Section, name: string): InputError =>
  new InputError({
    code: 'takes-code',
    message:
      `This bundle only takes code (${section.key(name)}), and Holdout runs no participant's code. ` +
      'Change its scoring program to read a file of predictions, remove that key, and import it again.',
  });

export const notABundle = (file: string, message: string): InputError =>
  new InputError({ code: 'not-a-bundle', file, message });
