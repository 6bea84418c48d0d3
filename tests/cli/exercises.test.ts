import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';

const RELEASED = 'tests/released/answers.json';
const SAVED = JSON.parse(readFileSync(RELEASED, 'utf8'));
const folder = mkdtempSync(join(tmpdir(), 'mmscope-'));
afterAll(() => rmSync(folder, { recursive: true }));

const mmscope = (...args) => spawnSync('node', ['dist/cli.js', ...args], { encoding: 'utf8' });

function file(name, change, encoding = 'utf8') {
  writeFileSync(
    join(folder, name),
    `\uFEFF${JSON.stringify({ ...SAVED, ...change })}\r\n`,
    encoding,
  );
  return join(folder, name);
}

test('a sheet has no answers, and its key earns full marks', () => {
  const set = ['--seed', 'week3', '--kinds', 'mmap,copy', '--count', '3'];
  const sheet = mmscope('exercises', ...set).stdout;
  const key = JSON.parse(mmscope('exercises', ...set, '--key', '--json').stdout);
  expect(sheet).toContain('3. Where does mmap land? (mmap-2)');
  expect(sheet).toContain(key.questions[2].text);
  expect(sheet).not.toContain(key.questions[0].answer);
  expect(mmscope('exercises', ...set, '--key').stdout).toContain(
    `Answer: ${key.questions[0].answer}`,
  );
  const answers = Object.fromEntries(key.questions.map(({ id, answer }) => [id, answer]));
  const marked = mmscope(
    'mark',
    file('key.json', { kinds: key.kinds, count: 3, answers }, 'utf16le'),
    '--json',
  );
  expect(JSON.parse(marked.stdout)).toMatchObject([{ name: 'Zoë', score: 1, right: 3, count: 3 }]);
});

test('one file is marked question by question, with nothing that steers a terminal', () => {
  const { status, stdout } = mmscope('mark', file('one.json', { name: 'A\x1b[2J\nB' }));
  expect(status).toBe(0);
  expect(stdout).toMatch(/A�\[2J�B +week3 +3 of 6 +4\n/);
  expect(stdout).toMatch(/faults-1 +wrong +99 +\d+\n/);
});

test('a class is marked on what was set, and a bad file stops nobody else', () => {
  const files = [
    file('other.json', { seed: 'easy' }),
    file('short.json', {
      name: '=1+1',
      count: 1,
      answers: { 'translate-1': SAVED.answers['translate-1'] },
    }),
    join(folder, 'missing.json'),
    RELEASED,
  ];
  const { status, stdout, stderr } = mmscope(
    'mark',
    ...files,
    '--seed',
    'week3',
    '--count',
    '2',
    '--csv',
  );
  expect(status).toBe(2);
  expect(stderr).toMatch(
    /other\.json:1:\d+: these answers are for the seed "easy".*\n.*missing\.json: there is no such/,
  );
  expect(stdout.split('\r\n')).toEqual([
    'file,name,seed,right,answered,count,score,translate-1,faults-1,flags',
    `${files[1]},'=1+1,week3,1,1,2,0.5,right,unanswered,questions`,
    `${RELEASED},Zoë,week3,1,2,2,0.5,right,wrong,questions`,
    '',
  ]);
});

test('a bad option is a usage error', () => {
  expect(mmscope('exercises', '--seed', 'x', '--kinds', 'evcit')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('did you mean "evict"?'),
  });
});

test("an instructor's own question is set for each student, and marked into a gradebook", () => {
  const own = [
    '--questions',
    'docs/questions/pte-address.yaml',
    '--kinds',
    'own:pte-address,pss',
    '--count',
    '2',
  ];
  const handIn = (id, name) => {
    const { seed, kinds, questions } = JSON.parse(
      mmscope('exercises', '--seed', `w-${id}`, ...own, '--key', '--json').stdout,
    );
    return file(`${name}.json`, {
      name,
      seed,
      kinds,
      count: 2,
      answers: { [questions[0].id]: questions[0].answer },
    });
  };
  const [roster, copied] = [join(folder, 'class.csv'), handIn('s1', 'Bob Two')];
  writeFileSync(roster, 'id,name\ns1,Ann One\ns2,Bob Two\ns3,Cat Three\n');
  const args = [
    'mark',
    handIn('s1', 'Ann One'),
    copied,
    '--seed',
    'w-{id}',
    ...own,
    '--roster',
    roster,
    '--points',
    '10',
  ];
  const { status, stdout, stderr } = mmscope(...args, '--gradebook', 'moodle');
  expect([status, stdout]).toEqual([0, 'id,Name,w\r\ns1,Ann One,5\r\n']);
  expect(stderr).toMatch(
    /it answers the questions of Ann One \(s1\).*Cat Three \(s3\) handed in nothing/s,
  );
  expect(mmscope(...args, '--assign', `${copied}=s2`).stdout).toMatch(
    /s2 +Bob Two +1 of 2 +5\n.*own:pte-address-1 +100%.*pss-1 +0%/s,
  );
});
