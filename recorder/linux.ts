// Gets Linux 6.1 through apt: Debian's build of it, or a small one made from Debian's source.
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { availableParallelism, homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ARCHS, type ArchName, isBuiltHere, LINUX_SOURCE } from './arch.ts';
import { SetupError } from './errors.ts';
import { execute } from './host.ts';

const CACHE = resolve(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'mmscope-recorder');
const RISCV_CONFIG = fileURLToPath(new URL('riscv64.config', import.meta.url));
const NO_LINUX = "apt offers no Linux 6.1: the recorder needs Debian 12's sources";

export const releaseIn = (root: string): string => readdirSync(join(root, 'lib/modules'))[0] ?? '';

/** Uses an index of its own, so that the host need not take on foreign architectures. */
function apt(cwd: string, program: string, ...args: string[]): string {
  const options = [
    `Dir::State::Lists=${CACHE}/lists`,
    `Dir::Cache=${CACHE}/apt`,
    'APT::Architectures=amd64,i386,arm64,armhf',
    'APT::Sandbox::User=root',
  ].flatMap((option) => ['-o', option]);
  const env = { ...process.env, LC_ALL: 'C' };
  return execute(program, ['-qq', ...options, ...args], { cwd, env });
}

function unpack(cwd: string, debianPackage: string, into: string): void {
  apt(cwd, 'apt-get', 'download', debianPackage);
  execute('dpkg-deb', ['-x', ...readdirSync(cwd), into], { cwd });
}

function download(name: ArchName, cwd: string, tree: string): void {
  const depends = apt(cwd, 'apt-cache', 'depends', ARCHS[name].kernel);
  const image = /Depends: (linux-image-6\.1\.\S+)/.exec(depends)?.[1];
  if (!image) throw new SetupError(NO_LINUX);
  unpack(cwd, image, tree);
  execute('depmod', ['-b', tree, releaseIn(tree)]);
}

/**
 * Linux 6.1 takes the most levels that the processor accepts, and every CPU of QEMU 7.2 accepts
 * five. Neither has an option for fewer. So the probe is made to fail, as on an Sv39 processor.
 */
function forceSv39(source: string): void {
  const path = join(source, 'arch/riscv/mm/init.c');
  const [text, probe] = [readFileSync(path, 'utf8'), 'hw_satp != identity_satp'];
  if (!text.includes(probe)) throw new SetupError('this Linux cannot be held to Sv39');
  writeFileSync(path, text.replace(probe, 'true'));
}

/** Leaves the tree as a package would, though with no modules. */
function buildForRiscv(name: ArchName, cwd: string, tree: string): void {
  unpack(cwd, LINUX_SOURCE, 'package');
  execute('tar', ['-xf', `package/usr/src/${LINUX_SOURCE}.tar.xz`], { cwd });
  const source = join(cwd, LINUX_SOURCE);
  forceSv39(source);
  const options = ['ARCH=riscv', `CROSS_COMPILE=${ARCHS[name].compiler.replace(/gcc$/, '')}`];
  const make = (target: string): string =>
    execute('make', ['-s', `-j${availableParallelism()}`, ...options, target], { cwd: source });
  copyFileSync(RISCV_CONFIG, join(source, 'kernel/configs/recorder.config'));
  for (const target of ['tinyconfig', 'recorder.config', 'Image']) make(target);
  const release = make('kernelrelease').trim();
  for (const folder of ['boot', `lib/modules/${release}`])
    mkdirSync(join(tree, folder), { recursive: true });
  renameSync(join(source, 'arch/riscv/boot/Image'), join(tree, `boot/vmlinuz-${release}`));
}

/** The folder in the cache that holds the kernel's `boot/` and `lib/modules/`. */
export function kernelRoot(name: ArchName): string {
  const root = join(CACHE, name);
  if (existsSync(root)) return root;
  const fromSource = isBuiltHere(name);
  console.error(`${fromSource ? 'building' : 'downloading'} Linux for ${name}, into ${root}`);
  for (const folder of ['lists/partial', 'apt'])
    mkdirSync(join(CACHE, folder), { recursive: true });
  const cwd = mkdtempSync(`${root}.part-`);
  try {
    const tree = join(cwd, 'tree');
    apt(cwd, 'apt-get', 'update');
    (fromSource ? buildForRiscv : download)(name, cwd, tree);
    renameSync(tree, root);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
  return root;
}
