// From statements to the program that the core runs (core/scenario/program.h).

import { OPCODE, OPERAND, OPTION, type Opcode, type Operand, VERB } from '../../wasm/index.ts';
import { fail, type Place } from '../text/index.ts';
import { type Expression, type Operator, type Template, variesFrom } from './arithmetic.ts';
import type { Command, References } from './commands.ts';
import { withReferences } from './references.ts';
import {
  type Conditional,
  type Loop,
  linesOf,
  type Parallel,
  type Statement,
} from './statements.ts';
import type { Comparand, Computed, Name, Quantity, Range } from './values.ts';

/** Where the instructions from `pc` onwards came from. */
export interface Origin {
  readonly pc: number;
  readonly place: Place;
  readonly command: Command | undefined;
  readonly number: Computed | undefined;
}

const OPERATORS: Record<Operator, Opcode> = {
  '+': 'add',
  '-': 'subtract',
  '*': 'multiply',
  '/': 'divide',
  '%': 'remainder',
  '^': 'power',
  min: 'min',
  max: 'max',
};
const LENGTH_TOO_EARLY =
  'this would be worked out before any line of the "parallel" has run; use length in a command, ' +
  'in a block that is all one process\'s and changes no outer variable, or before the "parallel"';
const utf8 = new TextEncoder();

/** The first command of a block that can be one job: every line is that same process's. */
function soleRunner(block: Loop | Conditional): Command | undefined {
  const { slot } = block;
  const lines = linesOf([block]);
  // A job has its own copy of the variables, so the lines after it would miss the change.
  if (lines.some((it) => 'slot' in it && it.slot < slot)) return undefined;
  const [first, ...rest] = lines.filter((it) => 'verb' in it);
  const steady = ({ process }: Command): boolean =>
    process?.word.text === first?.process?.word.text &&
    !process?.template.some((part) => variesFrom(part, slot));
  return first && [first, ...rest].every(steady) ? first : undefined;
}

function atByte(target: Quantity, operands: Command['operands']): Command['operands'] {
  const flags = typeof operands?.flags === 'bigint' ? operands.flags : 0n;
  return { ...operands, target, flags: flags | BigInt(OPTION.byte) };
}

export class Emitter {
  /** A mapping has been given a name such as 0x10, so such words are names. */
  private hexadecimalNames = false;
  readonly words: bigint[] = [];
  readonly origins: Origin[] = [];
  private current: Command | undefined;
  /** Strings of references go after the code, so where they lie is filled in last. */
  private readonly strings: { operand: number; references: References }[] = [];

  /** Inside a parallel block, lines are dealt out as jobs, and each then runs for its owner. */
  private mode: 'serial' | 'dealing' | 'job' = 'serial';
  /** The variables in force. */
  private slots = 0;

  /** On a teaching machine, which has no mappings. */
  private readonly bare: boolean;

  constructor(bare: boolean) {
    this.bare = bare;
  }

  program(statements: readonly Statement[]): void {
    this.statements(statements);
    this.emit('end');
    for (const { operand, references } of this.strings) {
      this.words[operand] = BigInt(this.words.length);
      for (const word of withReferences([], references)) this.words.push(word);
    }
  }

  private emit(opcode: Opcode, ...operands: (number | bigint)[]): void {
    this.words.push(BigInt(OPCODE[opcode]), ...operands.map(BigInt));
  }

  private statements(statements: readonly Statement[]): void {
    const { slots } = this;
    for (const statement of statements) {
      const runner = this.mode === 'dealing' && this.runnerOf(statement);
      if (runner) this.job(statement, runner);
      else this.statement(statement);
    }
    this.slots = slots;
  }

  private runnerOf(statement: Statement): Command | undefined {
    if ('verb' in statement) return statement;
    return 'turns' in statement || 'test' in statement ? soleRunner(statement) : undefined;
  }

  private statement(statement: Statement): void {
    if ('verb' in statement) this.command(statement);
    else if ('turns' in statement) this.loop(statement);
    else if ('test' in statement) this.conditional(statement);
    else if ('body' in statement) this.parallel(statement);
    else {
      this.quantity(statement.value);
      this.emit('let', statement.slot);
      this.slots = Math.max(this.slots, statement.slot + 1);
    }
  }

  private parallel({ body, limit, schedule, word }: Parallel): void {
    this.mode = 'dealing';
    this.statements(body);
    this.mode = 'serial';
    if (schedule) {
      this.from(word);
      this.emit('schedule', schedule.length);
      for (const cpu of schedule) this.words.push(BigInt(cpu));
    }
    this.quantity(limit);
    this.emit('join');
    this.emit('joined');
  }

  private job(statement: Statement, { process, place }: Command): void {
    this.from(place);
    if (process) this.text(process.template, process.word);
    this.emit('dispatch', this.slots, 0);
    const start = this.words.length;
    this.mode = 'job';
    this.statement(statement);
    this.mode = 'dealing';
    this.emit('return');
    this.words[start - 1] = BigInt(this.words.length);
  }

  private from(place: Place, number?: Computed): void {
    this.origins.push({ pc: this.words.length, place, command: this.current, number });
  }

  private loop({ turns, slot, body, word }: Loop): void {
    this.from(word);
    this.quantity(turns);
    this.from(word);
    this.emit('repeat', slot, 0);
    const start = this.words.length;
    this.slots++;
    this.statements(body);
    this.slots--;
    this.from(word);
    this.emit('next', slot, start);
    this.words[start - 1] = BigInt(this.words.length);
  }

  private conditional({ test, body, otherwise, word }: Conditional): void {
    this.from(word);
    this.comparand(test.left);
    this.comparand(test.right);
    this.emit('if', test.comparison, 0);
    let start = this.words.length;
    this.statements(body);
    if (otherwise.length > 0) {
      this.emit('jump', 0);
      this.words[start - 1] = BigInt(this.words.length);
      start = this.words.length;
      this.statements(otherwise);
    }
    this.words[start - 1] = BigInt(this.words.length);
  }

  /** A job's process was named when it was dealt, and a random name must not be drawn again. */
  private process(process: Name | undefined): void {
    if (this.mode !== 'job' || !process) {
      this.name(process, 'process');
      return;
    }
    this.from(process.word);
    this.emit('owner');
    this.emit('process');
  }

  private command(command: Command): void {
    this.current = command;
    if (this.mode !== 'serial' && ['references', 'replay'].includes(command.verb))
      fail(
        command.place,
        `"${command.verb}" cannot be inside a "parallel", as only one replay runs at a time`,
      );
    this.emit('command', VERB[command.verb], command.place.line);
    this.process(command.process);
    this.name(command.tracee, 'tracee');
    this.name(command.title, 'title');
    this.name(command.newProcess, 'new_process');
    this.name(command.newLabel, 'new_label');
    this.name(command.newFile, 'new_file');
    this.name(command.file, 'file');
    this.name(command.newGroup, 'new_group');
    this.name(command.group, 'group');
    this.hexadecimalNames ||= /^0x/i.test(command.newLabel?.word.text ?? '');
    const byte = this.bare ? command.number : this.hexadecimalNames ? undefined : command.byte;
    if (command.range && byte === undefined) this.range(command.range);
    const operands = byte === undefined ? command.operands : atByte(byte, command.operands);
    for (const [operand, value] of Object.entries(operands ?? {})) {
      this.quantity(value);
      this.emit('operand', OPERAND[operand as Operand]);
    }
    if (command.references) {
      this.emit('push', 0);
      this.strings.push({ operand: this.words.length - 1, references: command.references });
      this.emit('operand', OPERAND.offset);
    }
    if (command.queue) {
      this.from(command.queue.word);
      this.emit('queue', command.queue.number);
    }
    this.from(command.place);
    this.emit('run');
  }

  private range({ name, first, end, place }: Range): void {
    this.name(name, 'range');
    if (first === undefined) return;
    this.quantity(first);
    if (end !== undefined) this.quantity(end);
    this.from(place);
    this.emit(end === undefined ? 'page' : 'slice');
  }

  private name(name: Name | undefined, use: Opcode): void {
    if (!name) return;
    this.text(name.template, name.word);
    this.emit(use);
  }

  private text(template: Template, place: Place): void {
    for (const part of template) {
      if (typeof part !== 'string') this.expression(part);
      this.from(place);
      if (typeof part !== 'string') this.emit('digits');
      else this.emit('text', utf8.encode(part).length, ...utf8.encode(part));
    }
  }

  private quantity(quantity: Quantity): void {
    if (typeof quantity === 'bigint') {
      this.emit('push', quantity);
      return;
    }
    const { source, unit, kind, place } = quantity;
    if (typeof source === 'object' && 'digits' in source) {
      this.text(source.digits, place);
      this.emit('parse', source.base);
    } else {
      this.expression(source);
    }
    this.from(place, quantity);
    if (unit !== 1n) this.expression(unit, 'multiply');
    this.emit('limit', kind.highest);
  }

  private comparand(value: Comparand): void {
    if (typeof value === 'object' && 'source' in value) this.quantity(value);
    else this.expression(value);
  }

  private expression(expression: Expression, then?: Opcode): void {
    if (typeof expression === 'bigint') this.emit('push', expression);
    else if ('slot' in expression) this.emit('variable', expression.slot);
    else if ('lengthOf' in expression) {
      if (this.mode === 'dealing') fail(expression.place, LENGTH_TOO_EARLY);
      this.emit('length', expression.lengthOf.number);
    } else if ('randomBelow' in expression) {
      this.expression(expression.randomBelow);
      this.from(expression.place);
      this.emit('random');
    } else {
      this.expression(expression.left);
      this.expression(expression.right);
      this.from(expression.place);
      this.emit(OPERATORS[expression.operator]);
    }
    if (then) this.emit(then);
  }
}
