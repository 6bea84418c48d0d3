// A scenario's queues of mappings, which the core knows by number.
import { LIMIT } from '../../wasm/index.ts';
import { didYouMean, fail, type Problem, quote } from '../text/index.ts';
import { IDENTIFIER, type Word } from './words.ts';

export interface Queue {
  readonly number: number;
  readonly word: Word;
}

export class Queues {
  /** Each with the word that first named it. */
  readonly #known = new Map<string, Queue>();
  readonly #pushed = new Set<string>();

  use(word: Word): Queue {
    if (!IDENTIFIER.test(word.text)) {
      fail(word, `expected a queue's name of letters, digits and "_", not ${quote(word.text)}`);
    }
    const name = word.text.normalize();
    const first = this.#known.get(name) ?? { number: this.#known.size, word };
    if (first.number === LIMIT.queues)
      fail(word, `a scenario is limited to ${LIMIT.queues} queues`);
    this.#known.set(name, first);
    return { number: first.number, word };
  }

  pushTo(word: Word): Queue {
    this.#pushed.add(word.text.normalize());
    return this.use(word);
  }

  /** A queue that no line pushes to is a misspelling. */
  problems(): Problem[] {
    return [...this.#known]
      .filter(([name]) => !this.#pushed.has(name))
      .map(([name, { word }]) => {
        const { text: _, ...place } = word;
        const hint = didYouMean(name, this.#pushed) || '; "P: push Q RANGE" makes one';
        return { place, message: `no queue is named ${quote(name)}${hint}` };
      });
  }
}
