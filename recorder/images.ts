// What a guest boots from: Debian's kernel, an initrd that holds guest.c, and two empty disks.
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ARCHS, type ArchName } from './arch.ts';
import { SetupError } from './errors.ts';
import { execute } from './host.ts';

const CACHE = resolve(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'mmscope-recorder');
const GUEST = fileURLToPath(new URL('guest.c', import.meta.url));
const MODULES = ['virtio_pci', 'virtio_mmio', 'virtio_blk', 'crc32c_generic', 'ext4'];
const MOUNT_POINTS = ['proc', 'sys', 'dev', 'disk', 'debug', 'cgroup'];

export interface Images {
  readonly release: string;
  readonly kernel: string;
  /** The modules in the initrd, in the order to load them. */
  readonly modules: readonly string[];
}

const releaseIn = (root: string): string => readdirSync(join(root, 'lib/modules'))[0] ?? '';

/** Uses an apt index of its own, so that the host need not take on foreign architectures. */
function downloadKernel(name: ArchName, root: string): void {
  console.error(`downloading Debian's kernel for ${name} to ${root}`);
  for (const folder of ['lists/partial', 'apt'])
    mkdirSync(join(CACHE, folder), { recursive: true });
  const options = [
    `Dir::State::Lists=${CACHE}/lists`,
    `Dir::Cache=${CACHE}/apt`,
    'APT::Architectures=amd64,i386,arm64,armhf',
    'APT::Sandbox::User=root',
  ].flatMap((option) => ['-o', option]);
  const cwd = mkdtempSync(`${root}.part-`);
  const apt = (program: string, ...args: string[]): string =>
    execute(program, ['-qq', ...options, ...args], { cwd, env: { ...process.env, LC_ALL: 'C' } });
  try {
    apt('apt-get', 'update');
    const depends = apt('apt-cache', 'depends', ARCHS[name].kernel);
    const image = /Depends: (linux-image-6\.1\.\S+)/.exec(depends)?.[1];
    if (!image)
      throw new SetupError("apt offers no Linux 6.1: the recorder needs Debian 12's sources");
    apt('apt-get', 'download', image);
    const tree = join(cwd, 'tree');
    execute('dpkg-deb', ['-x', ...readdirSync(cwd), tree], { cwd });
    execute('depmod', ['-b', tree, releaseIn(tree)]);
    renameSync(tree, root);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

function buildInitrd(name: ArchName, root: string, folder: string): string[] {
  const cwd = join(folder, 'tree');
  for (const point of MOUNT_POINTS) mkdirSync(join(cwd, point), { recursive: true });
  const query = ['-d', root, '-S', releaseIn(root), '--show-depends', '-a', ...MODULES];
  const paths = [...new Set(execute('modprobe', query).match(/(?<=^insmod ).+\.ko\S*/gm))];
  for (const path of paths) copyFileSync(path, join(cwd, basename(path)));
  const flags = ['-O1', '-static', '-w', '-D_FILE_OFFSET_BITS=64'];
  execute(ARCHS[name].compiler, [...flags, GUEST, '-o', 'init'], { cwd });
  const input = readdirSync(cwd).join('\n');
  execute('cpio', ['--quiet', '-o', '-H', 'newc', '-O', '../initrd'], { cwd, input });
  return paths.map((path) => basename(path));
}

function emptyDisk(path: string, mebibytes: number): string {
  writeFileSync(path, '', { mode: 0o600 });
  truncateSync(path, mebibytes * 2 ** 20);
  return path;
}

/** Writes `initrd`, `files.img` and `swap.img` into the folder. */
export function buildImages(name: ArchName, folder: string): Images {
  const root = join(CACHE, name);
  if (!existsSync(root)) downloadKernel(name, root);
  const release = releaseIn(root);
  const files = emptyDisk(join(folder, 'files.img'), 64);
  execute('mke2fs', ['-q', '-t', 'ext4', '-b', '4096', '-O', '^has_journal', files]);
  execute('mkswap', ['-q', emptyDisk(join(folder, 'swap.img'), 512)]);
  const modules = buildInitrd(name, root, folder);
  return { release, kernel: join(root, `boot/vmlinuz-${release}`), modules };
}
