// Installs the dependencies if they are missing or older than the lock file. It imports none of them.
import { execSync } from 'node:child_process';
import { statSync, utimesSync } from 'node:fs';

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const INSTALLED = 'node_modules/.package-lock.json';
// npm writes the two lock files a moment apart.
const isCurrent = modified(INSTALLED) + 5000 >= modified('package-lock.json');

if (!isCurrent || !modified('node_modules/esbuild')) {
  console.error('Installing the dependencies.');
  // In a global install from a git URL, npm passes its own settings down to this script.
  const here = '--global=false --location=project --prefix=. --dry-run=false';
  execSync(`npm install ${here} --no-save --include=dev --ignore-scripts --no-audit`, {
    stdio: ['ignore', 2, 2],
  });
  utimesSync(INSTALLED, new Date(), new Date());
}
