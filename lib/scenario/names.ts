// Finds misspelt names before the scenario runs. The core judges the rest as it meets them.
import { didYouMean, InputError, MAX_PROBLEMS, type Problem, quote } from '../text/index.ts';
import { isLiteral, spell } from './arithmetic.ts';
import type { Command } from './commands.ts';
import type { Name } from './values.ts';

/** Two names can be equal only if they are once their numbers are taken out. */
const skeleton = ({ template }: Name): string => spell(template).replace(/[-\d]+/g, '');

/** The names that a scenario gives to one kind of thing. */
class Definitions {
  readonly #spellings = new Set<string>();
  readonly #literals = new Set<string>();
  readonly #skeletons = new Set<string>();
  readonly #computedSkeletons = new Set<string>();

  add(name: Name | undefined): void {
    if (!name) return;
    this.#spellings.add(name.word.text);
    this.#skeletons.add(skeleton(name));
    if (isLiteral(name.template)) this.#literals.add(spell(name.template));
    else this.#computedSkeletons.add(skeleton(name));
  }

  mightHave(name: Name): boolean {
    if (!isLiteral(name.template)) return this.#skeletons.has(skeleton(name));
    return this.#literals.has(spell(name.template)) || this.#computedSkeletons.has(skeleton(name));
  }

  hint({ word }: Name, otherwise: string): string {
    return didYouMean(word.text, this.#spellings) || `; ${otherwise}`;
  }
}

export function checkNames(commands: readonly Command[], bare: boolean): void {
  const processes = new Definitions();
  const labels = new Definitions();
  const files = new Definitions();
  const groups = new Definitions();
  for (const command of commands) {
    processes.add(command.newProcess);
    labels.add(command.newLabel);
    files.add(command.newFile);
    groups.add(command.newGroup);
  }
  const problems: Problem[] = [];
  function check(name: Name | undefined, known: Definitions, noun: string, advice: string): void {
    if (!name || known.mightHave(name) || problems.length === MAX_PROBLEMS) return;
    const { text, ...place } = name.word;
    problems.push({
      place,
      message: `no ${noun} is named ${quote(text)}${known.hint(name, advice)}`,
    });
  }
  for (const { process, range, byte, number, file, group } of commands) {
    check(process, processes, 'process', 'spawn or fork makes one');
    check(file, files, 'file', '"file NAME SIZE" makes one');
    check(group, groups, 'cgroup', '"cgroup NAME max=SIZE" makes one');
    if ((bare ? number : byte) === undefined)
      check(range?.name, labels, 'mapping', 'mmap makes one');
  }
  if (problems.length > 0) throw new InputError(problems);
}
