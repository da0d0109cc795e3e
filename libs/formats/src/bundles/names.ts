const ARCHIVE_EXTENSION = /(\.(zip|tgz|tar|tar\.gz|tar\.bz2|tar\.xz|tar\.zst|rar|7z))+$/i;

export const hasArchiveExtension = (name: string): boolean => ARCHIVE_EXTENSION.test(name);

export const withoutArchiveExtension = (name: string): string =>
  name.replace(ARCHIVE_EXTENSION, '');

/** A relative path with forward slashes that is safe to print. It cannot lead out of a folder. */
export function cleanName(name: string): string {
  return name
    .replace(/\p{Cc}/gu, '\uFFFD')
    .replace(/^[a-z]:/i, '')
    .split(/[\\/]/)
    .filter((part) => !['', '.', '..'].includes(part))
    .join('/');
}

/** Files that operating systems and training tools leave behind. They are neither read nor listed. */
export const isClutter = (name: string): boolean =>
  /(^|\/)(\.|__MACOSX(\/|$)|checkpoint-[^/]*\/)/.test(name);
