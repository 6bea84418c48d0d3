// `npm run record:imports`: traces five real programs, each of which saves its own /proc/PID/maps.
// Python's log and smaps are also the import page's examples.
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execute } from '../host.ts';

const PYTHON = `import decimal, json, mmap, os, subprocess
subprocess.run(["/bin/true"])
kept = [bytearray(300000) for _ in range(20)][::2]
words = [str(it) for it in range(200000)]
with open("a file", "wb+") as it:
    it.truncate(40960)
    shared = mmap.mmap(it.fileno(), 8192, offset=4096)
os.remove("a file")
room = bytearray(1 << 20)
for name in "smaps", "maps":
    source, size = os.open("/proc/self/" + name, 0), 0
    while got := os.readv(source, [memoryview(room)[size:]]): size += got
    os.write(os.open(name, os.O_WRONLY | os.O_CREAT), memoryview(room)[:size])
os._exit(0)`;
const PERL = `use POSIX; my @a = map { "x" x 200000 } 1..20; splice @a, 3, 9; my $text = " " x 65536; $text = "";
open my $in, "<", "/proc/self/maps"; open my $out, ">", "maps";
1 while sysread $in, $text, 4096, length $text; syswrite $out, $text; POSIX::_exit(0)`;
const NODE = `const fs = require("fs"); fs.writeFileSync("maps", fs.readFileSync("/proc/self/maps"))`;

/** Each with other options of strace. `$0` is the program's text. */
const PROGRAMS: Record<string, readonly [command: string, text?: string]> = {
  pipeline: ["strace -f -o log sh -c 'cat /proc/self/maps | sort > maps'"],
  python: ['strace -f -tt -T -y -e trace=%memory,%process -o log python3 -I -c "$0"', PYTHON],
  threads: ['strace -f ./threads 2> log'],
  perl: ['strace -r -e trace=memory perl -e "$0" 2> log', PERL],
  node: ['strace -f -ttt -yy -i -e trace=%memory,%process,read -o log node -e "$0"', NODE],
};

const cwd = mkdtempSync(join(tmpdir(), 'run-'));
try {
  execute('cc', ['-pthread', '-o', join(cwd, 'threads'), 'recorder/imports/threads.c']);
  for (const [name, [command, text = '']] of Object.entries(PROGRAMS)) {
    rmSync(join(cwd, 'maps'), { force: true });
    execute('sh', ['-c', command, text], { cwd, env: { PATH: '/usr/bin:/bin' } });
    // Node reads its cgroup's limits, whose paths tell of the host and not of the program.
    const log = readFileSync(join(cwd, 'log'), 'utf8').replace(
      /^.* read\(\d+<[^>]*cgroup.*\n/gm,
      '',
    );
    writeFileSync(`${name === 'python' ? 'public' : 'tests'}/imports/${name}.strace`, log);
    copyFileSync(join(cwd, 'maps'), `tests/imports/${name}.maps`);
  }
  copyFileSync(join(cwd, 'smaps'), 'public/imports/python.smaps');
} finally {
  rmSync(cwd, { recursive: true });
}
