// What a guest boots from: a kernel, an initrd that holds the program in guest/, and two empty disks.
import { copyFileSync, mkdirSync, readdirSync, truncateSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ARCHS, type ArchName, isBuiltHere } from './arch.ts';
import { execute } from './host.ts';
import { kernelRoot, releaseIn } from './linux.ts';

const GUEST = fileURLToPath(new URL('guest', import.meta.url));
const MODULES = ['virtio_pci', 'virtio_mmio', 'virtio_blk', 'crc32c_generic', 'ext4'];
const MOUNT_POINTS = ['proc', 'sys', 'dev', 'disk', 'debug', 'cgroup'];

export interface Images {
  readonly release: string;
  readonly kernel: string;
  /** The modules in the initrd, in the order to load them. */
  readonly modules: readonly string[];
}

function modulePaths(root: string): string[] {
  const query = ['-d', root, '-S', releaseIn(root), '--show-depends', '-a', ...MODULES];
  return [...new Set(execute('modprobe', query).match(/(?<=^insmod ).+\.ko\S*/gm))];
}

function buildInitrd(name: ArchName, root: string, folder: string): string[] {
  const cwd = join(folder, 'tree');
  for (const point of MOUNT_POINTS) mkdirSync(join(cwd, point), { recursive: true });
  const paths = isBuiltHere(name) ? [] : modulePaths(root);
  for (const path of paths) copyFileSync(path, join(cwd, basename(path)));
  const flags = ['-O1', '-static', '-w', '-D_GNU_SOURCE', '-D_FILE_OFFSET_BITS=64'];
  const sources = readdirSync(GUEST)
    .filter((file) => file.endsWith('.c'))
    .map((file) => join(GUEST, file));
  execute(ARCHS[name].compiler, [...flags, ...sources, '-o', 'init'], { cwd });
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
  const root = kernelRoot(name);
  const release = releaseIn(root);
  const files = emptyDisk(join(folder, 'files.img'), 64);
  execute('mke2fs', ['-q', '-t', 'ext4', '-b', '4096', '-O', '^has_journal', files]);
  execute('mkswap', ['-q', emptyDisk(join(folder, 'swap.img'), 512)]);
  const modules = buildInitrd(name, root, folder);
  return { release, kernel: join(root, `boot/vmlinuz-${release}`), modules };
}
