// The host's programs that the recorder runs, and the Debian packages that they come from.
import { type SpawnSyncOptions, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { ARCHS, type ArchName, isBuiltHere } from './arch.ts';
import { SetupError } from './errors.ts';

// Debian keeps modprobe and mke2fs off an ordinary user's PATH, though they need no privilege here.
const FOLDERS = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin', '/sbin'];

const COMMON_PROGRAMS = {
  modprobe: 'kmod',
  cpio: 'cpio',
  mke2fs: 'e2fsprogs',
  mkswap: 'util-linux',
};

const BUILD_PROGRAMS = {
  make: 'make',
  gcc: 'gcc',
  flex: 'flex',
  bison: 'bison',
  bc: 'bc',
  xz: 'xz-utils',
};

function locate(program: string): string | undefined {
  return FOLDERS.map((folder) => join(folder, program)).find((path) => existsSync(path));
}

/** Returns what the program printed. */
export function execute(program: string, args: string[], options: SpawnSyncOptions = {}): string {
  const { error, status, stdout, stderr } = spawnSync(locate(program) ?? program, args, options);
  if (error || status !== 0) {
    throw new SetupError(`${program} failed: ${error?.message ?? String(stderr).trim()}`);
  }
  return String(stdout);
}

function missingPackages(name: ArchName): string[] {
  const { qemu, qemuPackage, compiler, compilerPackages } = ARCHS[name];
  const programs = { ...COMMON_PROGRAMS, ...(isBuiltHere(name) && BUILD_PROGRAMS) };
  const missing = Object.entries({ ...programs, [qemu]: qemuPackage })
    .filter(([program]) => !locate(program))
    .map(([, from]) => from);
  if (!locate(compiler)) return [...missing, ...compilerPackages];
  // GCC answers with the bare name when it has no such file.
  const hasLibrary = isAbsolute(execute(compiler, ['-print-file-name=libc.a']));
  return hasLibrary ? missing : [...missing, compilerPackages[1]];
}

export function requirePackages(archs: readonly ArchName[]): void {
  const missing = [...new Set(archs.flatMap(missingPackages))];
  if (missing.length === 0) return;
  throw new SetupError(`the recorder needs more packages: apt-get install ${missing.join(' ')}`);
}
