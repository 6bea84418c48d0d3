// The programs that the checks need, installed where that is possible.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { run, ScriptError, succeeds } from './run.ts';

/** Each program, and the Debian package that has it. */
const PACKAGES: Record<string, string> = {
  cc: 'gcc',
  emcc: 'emscripten',
  'clang-format': 'clang-format',
  'clang-tidy': 'clang-tidy',
};

function onPath(program: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return folders.map((folder) => join(folder, program)).find((path) => existsSync(path));
}

/** Chromium without its own interface, which the full browser builds anew for every test. */
const HEADLESS_SHELL = 'chromium-headless-shell';

/** Set CHROMIUM to use a browser that is not on the PATH. */
export function findChromium(): string | undefined {
  return (
    process.env.CHROMIUM ??
    [HEADLESS_SHELL, 'chromium', 'chromium-browser', 'google-chrome'].map(onPath).find(Boolean)
  );
}

/** Set FIREFOX likewise. It is the stock browser, which the tests drive over WebDriver BiDi. */
export function findFirefox(): string | undefined {
  return process.env.FIREFOX ?? ['firefox-esr', 'firefox'].map(onPath).find(Boolean);
}

/** WebKitGTK's driver, which starts that browser. */
export const findWebKitDriver = (): string | undefined => onPath('WebKitWebDriver');

/** What these recommend is codecs, fonts and a desktop's services, which no test uses. */
const BARE = ['webkit2gtk-driver', 'xvfb'];

/** Does nothing where there is no apt, or no way to be root without a password. */
export function aptInstall(packages: string[]): void {
  const root = process.getuid?.() === 0;
  if (!onPath('apt-get') || !(root || succeeds('sudo', ['-n', 'true']))) return;
  console.log(`Installing ${packages.join(', ')}…`);
  const install = (names: string[], ...options: string[]): string[][] =>
    names.length > 0 ? [['install', '-y', ...options, ...names]] : [];
  const [usual, bare] = [
    packages.filter((it) => !BARE.includes(it)),
    packages.filter((it) => BARE.includes(it)),
  ];
  for (const args of [['update'], ...install(usual), ...install(bare, '--no-install-recommends')]) {
    const command = ['DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', ...args];
    run(root ? 'env' : 'sudo', root ? command : ['env', ...command]);
  }
}

function requirePackages(findMissing: () => string[]): void {
  if (findMissing().length > 0) aptInstall(findMissing());
  const missing = findMissing();
  if (missing.length === 0) return;
  throw new ScriptError(
    `The checks need these, and could not install them: ${missing.join(', ')}.\n` +
      `On Debian: sudo apt-get install ${missing.join(' ')}\n` +
      "Elsewhere, put them on the PATH. CHROMIUM and FIREFOX may name the browsers' executables instead.",
  );
}

const missingBrowser = (): string[] => (findChromium() ? [] : [HEADLESS_SHELL]);

/** It has no headless mode, so it needs a display. On other systems its test is skipped. */
function missingWebKit(): string[] {
  if (process.platform !== 'linux') return [];
  return [
    ...(findWebKitDriver() ? [] : ['webkit2gtk-driver']),
    ...(onPath('Xvfb') ? [] : ['xvfb']),
  ];
}

export function requireChromium(): void {
  requirePackages(missingBrowser);
}

export function requireTools(): void {
  requirePackages(() => [
    ...Object.entries(PACKAGES).flatMap(([program, name]) => (onPath(program) ? [] : [name])),
    ...missingBrowser(),
    ...(findFirefox() ? [] : ['firefox-esr']),
    ...missingWebKit(),
  ]);
  if (!process.env.CHROMIUM && !onPath(HEADLESS_SHELL))
    console.log(`The browser tests take half the time with ${HEADLESS_SHELL} on the PATH.`);
}
