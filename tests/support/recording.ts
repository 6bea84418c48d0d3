// A report in the form of a recording: frames and anon_vmas numbered as they first appear, and
// entries without their frame.

const FRAME_BITS = {
  'x86-64': 0xffffffffff000n,
  'i386-pae': 0xffffffffff000n,
  arm64: 0xfffffffff000n,
};

function numbering() {
  const numbers = new Map();
  return (id) => numbers.get(id) ?? numbers.set(id, numbers.size + 1).size;
}

export function asRecording({ results, processes }, arch) {
  const [frameNumber, anonVmaNumber] = [numbering(), numbering()];
  const links = arch === 'x86-64';
  const ignored = (FRAME_BITS[arch] ?? 0xfffff000n) | (arch === 'i386-pae' ? 1n << 63n : 0n);
  const flags = (entry) => entry && `0x${(BigInt(entry) & ~ignored).toString(16)}`;

  function page([address, { pte, hardware_pte, frame, anon_vma, ...rest }]) {
    const bits = BigInt(address) < 2n ** 30n && {
      pte_flags: flags(pte),
      hardware_pte_flags: flags(hardware_pte),
    };
    return [
      address,
      {
        ...rest,
        ...bits,
        frame: frame && frameNumber(frame),
        anon_vma: links && anon_vma ? anonVmaNumber(anon_vma) : undefined,
      },
    ];
  }

  function process(name) {
    const vmas = processes[name].vmas
      .map((vma) => ({
        ...vma,
        anon_vma_chain: links ? vma.anon_vma_chain.map(anonVmaNumber) : undefined,
      }))
      .map((vma) => ({
        ...vma,
        anon_vma: links ? vma.anon_vma && anonVmaNumber(vma.anon_vma) : undefined,
      }));
    return [
      name,
      { vmas, pages: Object.fromEntries(Object.entries(processes[name].pages).map(page)) },
    ];
  }

  return { results, processes: Object.fromEntries(Object.keys(processes).sort().map(process)) };
}
