// The same student, on a textbook's kinds: each is worked out from the printed question alone.

const hex = (value) => `0x${value.toString(16)}`;
const all = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1));
const oneLine = (text) => text.replace(/\s+/g, ' ');
const numberIn = (text, pattern) => Number(pattern.exec(oneLine(text))[1].replaceAll(',', ''));
const pageSize = (text) => numberIn(text, /pages of ([\d,]+) bytes/);
const addressBits = (text) => numberIn(text, /addresses of (\d+) bits/);

/** The pages that a range such as `heap[1:3]` names. */
function pagesIn(range) {
  const [first, end = first + 1] = range.match(/\d+/g).map(Number);
  return Array.from({ length: end - first }, (_, at) => first + at);
}

function segments(text) {
  const rows = all(text, /^ {4}(\d) +(\d+) +(\d+) +(up|down)$/gm);
  const largest = 2 ** (addressBits(text) - (rows.length > 1 ? 2 : 0));
  const translate = (address) => {
    const [, base, limit, way] = rows.find(
      ([which]) => Number(which) === Math.floor(address / largest),
    );
    const offset = (address % largest) - (way === 'down' ? largest : 0);
    const bytes = Array.from({ length: Number(limit) }, (_, at) => (way === 'down' ? -1 - at : at));
    return bytes.includes(offset) ? Number(base) + offset : 'fault';
  };
  return all(text, /Address (\d+) =/g)
    .map(([it]) => translate(Number(it)))
    .join(' ');
}

/** By cutting a string of binary digits. */
function fields(text) {
  const digits = numberIn(text, /virtual address (0x\w+)/)
    .toString(2)
    .padStart(addressBits(text), '0');
  const cut = (bits, values) => [bits.slice(0, -Math.log2(values)), bits.slice(-Math.log2(values))];
  const [page, offset] = cut(digits, pageSize(text));
  const spell = (...parts) => parts.map((it) => hex(Number.parseInt(it, 2))).join(' ');
  if (!text.includes('TLB'))
    return spell(...cut(page, pageSize(text) / numberIn(text, /entry is (\d+) bytes/)), offset);
  const [tag, set] = cut(
    page,
    numberIn(text, /TLB has (\d+) entries/) / numberIn(text, /(\d+)-way/),
  );
  return spell(page, offset, set, tag);
}

function tableSize(text) {
  const [size, entry, levels] = [
    pageSize(text),
    numberIn(text, /entry is (\d+) bytes/),
    numberIn(text, /With (\d) levels/),
  ];
  const pages = all(text, /^ {4}[a-z]+ +(\d+) +(\d+)$/gm).flatMap(([first, last]) =>
    pagesIn(`${first}:${Number(last) + 1}`),
  );
  const tables = new Set(
    pages.flatMap((page) =>
      pagesIn(`1:${levels + 1}`).map((up) => `${up} ${Math.floor(page / (size / entry) ** up)}`),
    ),
  );
  return `${(2 ** addressBits(text) / size) * entry} ${tables.size * size}`;
}

function tlb(text) {
  const [size, sets] = [pageSize(text), numberIn(text, /TLB has (\d+) sets/)];
  const table = new Map(all(text, /^ {4}(0x\w+) +(\d+)$/gm).map((row) => row.map(Number)));
  // The least recently used come first.
  let cached = all(text, /^ {4}(\d) +(0x\w+) +\d+ +yes$/gm).map(
    ([set, tag]) => Number(tag) * sets + Number(set),
  );
  const addresses = all(text, /Read \d, of (0x\w+)/g).map(Number);
  const results = addresses.map((address) => {
    const page = Math.floor(address / size);
    const rivals = cached.filter((it) => it % sets === page % sets);
    const hit = rivals.includes(page);
    const gone = hit ? page : rivals.length === 2 && rivals[0];
    cached = [...cached.filter((it) => it !== gone), page];
    return hit ? 'hit' : 'miss';
  });
  return [...results, hex(table.get(cached.at(-1)) * size + (addresses.at(-1) % size))].join(' ');
}

function accessTime(text) {
  const [lookup, ram, percent] = [/in the TLB (\d+) ns/, /of RAM (\d+) ns/, /ratio (\d+)%/].map(
    (it) => numberIn(text, it),
  );
  return String(
    lookup + ram + ((100 - percent) * numberIn(text, /has (\d) levels? of/) * ram) / 100,
  );
}

const stringIn = (text) =>
  /(?:in turn|to 12): ([\d, ]+)\./.exec(oneLine(text))[1].split(', ').map(Number);

function replacement(text) {
  const [prose, string, size] = [oneLine(text), stringIn(text), numberIn(text, /has (\d) frames/)];
  const frames = [];
  let hand = 0;
  const least = (...keys) =>
    frames.indexOf(
      frames.toSorted((a, b) => keys.map((key) => key(a) - key(b)).find(Boolean) ?? 0)[0],
    );
  function victim(now) {
    if (prose.includes('came in first')) return least((it) => it.loaded);
    if (prose.includes('was used last')) return least((it) => -it.used);
    if (prose.includes('fewest uses'))
      return least(
        (it) => it.uses,
        (it) => it.used,
      );
    if (prose.includes('furthest off'))
      return least(
        (it) => -(string.indexOf(it.page, now) + 1 || 99),
        (it) => it.used,
      );
    if (!prose.includes('hand')) return least((it) => it.used);
    for (; frames[hand % size].bit; hand++) frames[hand % size].bit = false;
    return hand++ % size;
  }
  const columns = string.map((page, now) => {
    const found = frames.find((it) => it.page === page);
    if (found) Object.assign(found, { used: now, uses: found.uses + 1, bit: true });
    else
      frames[frames.length < size ? frames.length : victim(now)] = {
        page,
        loaded: now,
        used: now,
        uses: 1,
        bit: prose.includes('starts set'),
      };
    return frames.map((it) => it.page);
  });
  return frames.flatMap((_, frame) => columns.slice(size).map((it) => it[frame])).join(' ');
}

function workingSet(text) {
  const [string, window] = [stringIn(text), numberIn(text, /window is (\d)/)];
  return all(text, /At time (\d+)/g)
    .map(([time]) => [...new Set(string.slice(time - window, time))].sort().join())
    .join(' ');
}

function pss(text) {
  const frames = { ann: [] };
  for (const [who, verb, word] of all(text, /(\w+): (write|fork|exit) ?(\S*)/g)) {
    if (verb === 'fork') frames[word] = [...frames[who]];
    if (verb === 'exit') delete frames[who];
    // Whether a page that is not shared gets a new frame makes no difference.
    for (const page of verb === 'write' ? pagesIn(word) : []) frames[who][page] = {};
  }
  const own = frames[/RSS of (\w+)/.exec(text)[1]].filter(Boolean);
  const shares = own.map(
    (frame) => 4 / Object.values(frames).filter((it) => it.includes(frame)).length,
  );
  return `${4 * own.length} ${Math.round(shares.reduce((sum, it) => sum + it))}`;
}

function vmas(text) {
  const pages = new Array(8).fill(' ');
  const counts = all(text, /^ {4}(\d {2})?app: (\w+) (.*)$/gm).flatMap(([asked, verb, rest]) => {
    const [range, size, , at] = rest.split(' ');
    const first = verb === 'mmap' && (Number(at.slice(3)) - 0x10000000) / 4096;
    const changed = pagesIn(
      verb === 'mmap' ? `${first}:${first + Number.parseInt(size, 10)}` : range,
    );
    for (const page of changed) pages[page] = { mmap: 'w', munmap: ' ' }[verb] ?? size.at(-1);
    return asked ? (pages.join('').match(/w+|r+/g)?.length ?? 0) : [];
  });
  return counts.join(' ');
}

/** With no lists: a block is free if its frames all are, and those of the next larger block are not. */
function buddy(text) {
  const owner = Array(32).fill('used');
  const flat = text.replace(/\s+/g, ' ');
  for (const [first, last] of all(
    /free blocks are (.*?)\./.exec(flat)[1],
    /frames? (\d+)(?: to (\d+))?/g,
  ))
    owner.fill(undefined, Number(first), Number(last ?? first) + 1);
  const isFree = (at, size) =>
    owner.slice(at - (at % size), at - (at % size) + size).every((it) => !it);
  const blockAt = (at) => [16, 8, 4, 2, 1].find((size) => isFree(at, size)) ?? 0;
  const starts = all(flat, /(\w) asks for (\d+)/g).map(([name, frames]) => {
    const size = [1, 2, 4, 8].find((it) => it >= Number(frames));
    const [at] = [...owner.keys()]
      .filter((it) => blockAt(it) >= size)
      .sort((a, b) => blockAt(a) - blockAt(b));
    owner.fill(name, at, at + size);
    return at;
  });
  const freed = all(flat, /\d (\w) is freed/g).map(([name]) => {
    const at = owner.indexOf(name);
    owner.fill(undefined, at, owner.lastIndexOf(name) + 1);
    return at;
  });
  return [...starts, blockAt(freed.at(-1))].join(' ');
}

export const EXAMINEE = {
  ...{ segments, fields, tlb, replacement, pss, vmas, buddy },
  'table-size': tableSize,
  'access-time': accessTime,
  'working-set': workingSet,
};
