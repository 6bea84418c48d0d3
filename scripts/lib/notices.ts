// The licences of the libraries that end up in a bundle, which each copy of it must carry.
import license, { type Dependency } from 'rollup-plugin-license';
import { build, type Plugin } from 'vite';

const RULE = `\n\n${'-'.repeat(72)}\n\n`;

function noticeOf({
  name,
  version,
  license: id,
  licenseText,
  noticeText,
  author,
}: Dependency): string {
  if (!id && !licenseText) throw new Error(`${name} is in a bundle, and states no licence`);
  const terms = licenseText ?? `By ${author?.name ?? 'its authors'}, under the ${id} licence.`;
  return [`${name} ${version} (${id})`, terms.trim(), noticeText?.trim()]
    .filter(Boolean)
    .join('\n\n');
}

/** Runs one of the builds of vite.config.ts, and returns the notices for it and its workers. */
export async function buildWithNotices(mode: string, own: readonly string[]): Promise<string> {
  const notices = new Set<string>();
  const output = (found: Dependency[]): void => {
    for (const dependency of found) notices.add(noticeOf(dependency));
  };
  const plugins = (): Plugin[] => [
    license({ thirdParty: { output, multipleVersions: true } }) as Plugin,
  ];
  await build({ mode, plugins: plugins(), worker: { plugins } });
  return [...own, ...[...notices].sort()].map((it) => it.trim()).join(RULE);
}

export const asComment = (notices: string): string =>
  `\n/*!\n${notices.replaceAll('*/', '* /')}\n*/\n`;
