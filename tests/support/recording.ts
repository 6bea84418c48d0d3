// A report in the form of a recording: frames and anon_vmas numbered as they first appear, and
// entries without their frame.

const FRAME_BITS = 0x000ffffffffff000n;

function numbering() {
  const numbers = new Map();
  return (id) => numbers.get(id) ?? numbers.set(id, numbers.size + 1).size;
}

export function asRecording({ results, processes }) {
  const [frameNumber, anonVmaNumber] = [numbering(), numbering()];

  function page([address, { pte, frame, anon_vma, ...rest }]) {
    if (frame !== undefined && (BigInt(pte) & FRAME_BITS) >> 12n !== BigInt(frame)) {
      throw new Error(`entry ${pte} does not hold frame ${frame}`);
    }
    // The recorder can read entries only in the first GiB.
    const flags = BigInt(address) < 2n ** 30n && {
      pte_flags: `0x${(BigInt(pte) & ~FRAME_BITS).toString(16)}`,
    };
    const owned = frame !== undefined && {
      frame: frameNumber(frame),
      anon_vma: anonVmaNumber(anon_vma),
    };
    return [address, { ...rest, ...owned, ...flags }];
  }

  function process(name) {
    const vmas = processes[name].vmas
      .map((vma) => ({ ...vma, anon_vma_chain: vma.anon_vma_chain.map(anonVmaNumber) }))
      .map((vma) => ({ ...vma, anon_vma: vma.anon_vma && anonVmaNumber(vma.anon_vma) }));
    return [
      name,
      { vmas, pages: Object.fromEntries(Object.entries(processes[name].pages).map(page)) },
    ];
  }

  return { results, processes: Object.fromEntries(Object.keys(processes).sort().map(process)) };
}
