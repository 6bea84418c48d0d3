// A guest running under QEMU: its console, and its physical memory.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, readSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ARCHS, type Arch, type ArchName } from './arch.ts';
import { GuestError } from './errors.ts';
import { buildImages, type Images } from './images.ts';

const RAM_MIB = 256;
export const RAM_BYTES = RAM_MIB * 2 ** 20;
const PATIENCE_MS = 180_000;
const PROMPT = 'ready\r\n';

const KERNEL_OPTIONS =
  'loglevel=0 panic=-1 nokaslr norandmaps mitigations=off transparent_hugepage=never vdso=0 vdso32=0';
const MOUNTS = { proc: 'proc', sys: 'sysfs', dev: 'devtmpfs', debug: 'debugfs', cgroup: 'cgroup2' };
/** Without these a fault would bring in its neighbours, and timers would clean pages. */
const TUNING = [
  '/sys/block/vda/queue/read_ahead_kb 0',
  '/debug/fault_around_bytes 4096',
  '/proc/sys/vm/page-cluster 0',
  '/proc/sys/vm/dirty_writeback_centisecs 0',
  '/proc/sys/vm/swappiness 200',
];

function qemuArguments(arch: Arch, kernel: string): string[] {
  const disks = ['files', 'swap'].map(
    (id) =>
      `-drive if=none,id=${id},file=${id}.img,format=raw,cache=unsafe -device ${arch.disk},drive=${id}`,
  );
  if (arch.findsLastDiskFirst) disks.reverse();
  const options = [
    `-M ${arch.board} -cpu ${arch.cpu} -smp 1 -m ${RAM_MIB}`,
    '-nodefaults -nic none -display none -serial stdio -no-reboot -initrd initrd',
    ...disks,
    // RAM in a shared file can be read from outside without disturbing the guest.
    `-object memory-backend-file,id=ram,size=${RAM_MIB}M,mem-path=ram,share=on`,
    '-machine memory-backend=ram',
  ].flatMap((it) => it.split(' '));
  return [...options, '-kernel', kernel, '-append', `console=${arch.console} ${KERNEL_OPTIONS}`];
}

export class Machine {
  readonly name: ArchName;
  readonly arch: Arch;
  readonly release: string;
  readonly #folder: string;
  readonly #qemu: ChildProcessWithoutNullStreams;
  #ram: number | undefined;
  #heard = '';
  #complaints = '';
  #ended = false;
  #wake: (() => void) | undefined;

  private constructor(name: ArchName, folder: string, images: Images) {
    this.name = name;
    this.arch = ARCHS[name];
    this.release = images.release;
    this.#folder = folder;
    this.#qemu = spawn(this.arch.qemu, qemuArguments(this.arch, images.kernel), { cwd: folder });
    const end = (): void => {
      this.#ended = true;
      this.#wake?.();
    };
    this.#qemu.on('close', end).on('error', end).stdin.on('error', end);
    this.#qemu.stderr.on('data', (data: Buffer) => {
      this.#complaints += data;
    });
    this.#qemu.stdout.on('data', (data: Buffer) => {
      this.#heard += data;
      if (this.#heard.endsWith(PROMPT)) this.#wake?.();
    });
    process.on('exit', this.close);
  }

  static async boot(name: ArchName): Promise<Machine> {
    const folder = mkdtempSync(join(tmpdir(), 'mmscope-recorder-'));
    let machine: Machine | undefined;
    try {
      const images = buildImages(name, folder);
      machine = new Machine(name, folder, images);
      await machine.#prepare(images.modules);
      return machine;
    } catch (error) {
      machine?.close();
      rmSync(folder, { recursive: true, force: true });
      throw error;
    }
  }

  /** Gives guest/main.c one command, and returns the lines of its answer. */
  ask(command: string): Promise<string[]> {
    this.#qemu.stdin.write(`${command}\n`);
    return this.#answer();
  }

  /** Fills the buffer from a physical address. */
  read(address: number, into: Buffer): Buffer {
    const offset = address - this.arch.ramBase;
    if (offset < 0 || offset + into.length > RAM_BYTES) return into.fill(0);
    this.#ram ??= openSync(join(this.#folder, 'ram'), 'r');
    readSync(this.#ram, into, 0, into.length, offset);
    return into;
  }

  /** The word at a physical address, as wide as a page-table entry. */
  word(address: number): bigint {
    const word = Buffer.alloc(8);
    this.read(address, word.subarray(0, this.arch.entryBytes));
    return word.readBigUInt64LE();
  }

  readonly close = (): void => {
    process.off('exit', this.close);
    this.#qemu.kill('SIGKILL');
    if (this.#ram !== undefined) closeSync(this.#ram);
    this.#ram = undefined;
    rmSync(this.#folder, { recursive: true, force: true });
  };

  async #prepare(modules: readonly string[]): Promise<void> {
    await this.#answer();
    const steps = [
      ...Object.entries(MOUNTS).map(([at, kind]) => `mount none /${at} ${kind}`),
      ...modules.map((module) => `insmod /${module}`),
      ...TUNING.map((setting) => `put ${setting}`),
      'mount /dev/vda /disk ext4',
      'swapon /dev/vdb',
    ];
    for (const step of steps) {
      const answer = await this.ask(step);
      if (answer.length > 0) throw new GuestError(`the guest could not ${step}: ${answer}`);
    }
  }

  async #answer(): Promise<string[]> {
    if (!this.#ended && !this.#heard.endsWith(PROMPT)) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        timer = setTimeout(resolve, PATIENCE_MS);
      });
      clearTimeout(timer);
    }
    const text = this.#heard;
    this.#heard = '';
    if (text.endsWith(PROMPT)) return text.split('\r\n').slice(0, -2);
    this.#ended = true;
    const last = (text + this.#complaints).slice(-500);
    throw new GuestError(`the guest stopped answering${last && `: ${JSON.stringify(last)}`}`);
  }
}
