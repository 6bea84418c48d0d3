// Reads a benchmark's file, and checks it against its scenario before anything runs.

import { type Path, PlacedDocument } from '../document/index.ts';
import { compile, type Program } from '../scenario/index.ts';
import { fail, formatProblem, InputError, quote, refuseName } from '../text/index.ts';
import type {
  Benchmark,
  Chart,
  Design,
  Parameter,
  Profile,
  Row,
  Size,
  Sweep,
  Table,
} from './benchmark.ts';
import {
  countersIn,
  type Formula,
  needsSample,
  parseFormula,
  usesBaseline,
  usesSamples,
  type Vocabulary,
} from './formula.ts';
import { readFinding } from './parse-finding.ts';
import { asOverrides, pick } from './plan.ts';
import { KERNEL_FUNCTIONS } from './profile.ts';
import { sampleNames } from './samples.ts';
import {
  FILE,
  SCENARIO_FILE,
  type Written,
  type WrittenChart,
  type WrittenRow,
  type WrittenTable,
} from './schema.ts';

/** A link to a benchmark holds these beside its parameters. */
const RESERVED = ['size', 'moment'];

const withIds = <T>(map: Readonly<Record<string, T>>): (T & { id: string })[] =>
  Object.entries(map).map(([id, it]) => ({ id, ...it }));

class Reader {
  readonly #document: PlacedDocument;
  readonly #file: Written;
  readonly #scenario: string;
  readonly #scenarioFile: string;
  readonly #program: Program;
  readonly #known: Vocabulary;

  constructor(text: string, readScenario: (name: string) => string) {
    // Text pasted from a page brings non-breaking spaces, which YAML takes for letters.
    this.#document = new PlacedDocument(text.replaceAll('\u00A0', ' '));
    this.#file = this.#document.read(FILE);
    const { scenario } = this.#file;
    const named = SCENARIO_FILE.test(scenario);
    this.#scenario = named
      ? this.#document.at(['scenario'], () => readScenario(scenario))
      : scenario;
    this.#scenarioFile = named ? scenario : 'scenario';
    this.#program = this.#compile(['scenario'], {});
    const formulas = new Map<string, Formula>();
    this.#known = {
      parameters: Object.keys(this.#program.parameters),
      samples: sampleNames(this.#program),
      formulas,
    };
    for (const [name, formula] of Object.entries(this.#file.formulas)) {
      formulas.set(name, this.#formula(['formulas', name], formula, 'sample'));
    }
  }

  benchmark(id: string): Benchmark {
    const { title, summary, order, story, source, views, lesson, method, ...file } = this.#file;
    const sizes = { quick: this.#size('quick'), published: this.#size('published') };
    const benchmark = {
      ...{ id, title, summary, order, story, source, views, lesson, method, sizes },
      scenario: this.#scenario,
      scenarioFile: this.#scenarioFile,
      designs: withIds(file.designs).map((design) => this.#design(design)),
      parameters: withIds(file.parameters).map((parameter) => this.#parameter(parameter, sizes)),
      profiles: withIds(file.profiles).map((profile) => this.#profile(profile)),
      charts: withIds(file.charts).map((chart) => this.#chart(chart)),
      tables: withIds(file.tables).map((table) => this.#table(table)),
    };
    return {
      ...benchmark,
      finding: file.finding && readFinding(this.#document, file.finding, benchmark),
    };
  }

  #compile(path: Path, overrides: Record<string, string>): Program {
    try {
      return compile(this.#scenario, overrides);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const blame = error.problems.map((it) => formatProblem(it, it.place && this.#scenarioFile));
      return this.#document.refuse(path, blame.join('\n'));
    }
  }

  #checkName(path: Path, name: string, names: readonly string[], noun: string): void {
    if (!names.includes(name))
      this.#document.at(path, () => refuseName(name, [...new Set(names)], noun));
  }

  #checkParameter(path: Path, name: string): void {
    this.#checkName(path, name, this.#known.parameters, 'parameter of the scenario');
  }

  #checkDesign(path: Path, name: string): void {
    this.#checkName(path, name, Object.keys(this.#file.designs), 'design');
  }

  #formula(path: Path, text: string, scope: 'sample' | 'run'): Formula {
    return this.#document.at(path, () => {
      const formula = parseFormula(text, this.#known);
      if (scope === 'sample' || !needsSample(formula)) return formula;
      return fail(
        undefined,
        'this figure is of a whole run, so say which sample, as in end.pgfault or max(pgfault)',
      );
    });
  }

  #size(size: Size): Benchmark['sizes'][Size] {
    const { about, parameters } = this.#file.sizes[size];
    const path = ['sizes', size, 'parameters'];
    for (const name of Object.keys(parameters)) this.#checkParameter([...path, name], name);
    // The scenario works out its other parameters itself, perhaps from these.
    const values = Object.entries(this.#compile(path, asOverrides(parameters)).parameters).filter(
      ([name]) => Object.hasOwn(parameters, name) || Object.hasOwn(this.#file.parameters, name),
    );
    return { about, parameters: Object.fromEntries(values) };
  }

  #design(design: Design): Design {
    this.#compile(['designs', design.id, 'settings'], design.settings);
    return design;
  }

  #parameter(parameter: Parameter, sizes: Benchmark['sizes']): Parameter {
    const { id, min, max } = parameter;
    const path = ['parameters', id];
    this.#checkParameter(path, id);
    if (RESERVED.includes(id))
      this.#document.refuse(path, `links use the name ${quote(id)}, so choose another`);
    for (const [size, { parameters }] of Object.entries(sizes)) {
      const value = parameters[id] ?? min;
      if (value < min || value > max)
        this.#document.refuse(
          path,
          `${id} is ${value} at the ${size} size, which is not from ${min} to ${max}`,
        );
    }
    return parameter;
  }

  #profile(profile: Profile): Profile {
    const { id, from, to, highlight } = profile;
    const path = ['profiles', id];
    for (const [key, name] of Object.entries({ from, to })) {
      if (name !== undefined)
        this.#checkName([...path, key], name, this.#known.samples, 'sample of the scenario');
    }
    if (from === to) this.#document.refuse([...path, 'to'], 'expected a later sample than "from"');
    if (highlight !== undefined)
      this.#checkName([...path, 'highlight'], highlight, KERNEL_FUNCTIONS, 'kernel function');
    if (Object.hasOwn({ ...this.#file.charts, ...this.#file.tables }, id))
      this.#document.refuse(path, `a chart or a table is named ${quote(id)} too`);
    return profile;
  }

  #sweep(
    path: Path,
    { parameter, settings, limit, ...values }: NonNullable<WrittenChart['sweep']>,
  ): Sweep {
    const { min, max } = this.#document.at([...path, 'parameter'], () =>
      pick(withIds(this.#file.parameters), parameter, 'parameter'),
    );
    for (const [size, list] of Object.entries(values)) {
      const bad = list.findIndex((it, index) => it <= (list[index - 1] ?? min - 1) || it > max);
      if (bad >= 0)
        this.#document.refuse([...path, size, bad], `expected rising values from ${min} to ${max}`);
    }
    this.#compile([...path, 'settings'], settings);
    const margin = limit === undefined ? limit : this.#formula([...path, 'limit'], limit, 'run');
    if (margin && usesBaseline(margin))
      this.#document.refuse([...path, 'limit'], 'a limit is of one run, so it has no baseline');
    return { parameter, values, settings, limit: margin };
  }

  #lines(path: Path, { y, lines }: WrittenChart, scope: 'sample' | 'run'): Chart['lines'] {
    if ((y.value === undefined) === (lines.length === 0))
      this.#document.refuse([...path, 'y'], 'expected either a "value" here or a list of "lines"');
    if (y.value !== undefined)
      return [{ label: '', value: this.#formula([...path, 'y', 'value'], y.value, scope) }];
    return lines.map(({ label, value }, index) => ({
      label,
      value: this.#formula([...path, 'lines', index, 'value'], value, scope),
    }));
  }

  #guides(path: Path, { guides, stack }: WrittenChart): Chart['guides'] {
    if (stack && guides.length > 0) this.#document.refuse(path, 'a stack cannot have guides');
    return guides.map((guide, index) => {
      const place = [...path, index, 'value'];
      const value = this.#formula(place, guide.value, 'sample');
      if (usesSamples(value))
        this.#document.refuse(place, 'a guide is not measured, so it has no counters or times');
      return { ...guide, value };
    });
  }

  #band(path: Path, band: NonNullable<WrittenChart['band']>): Chart['band'] {
    this.#checkDesign([...path, 'design'], band.design);
    const end = (key: 'from' | 'to'): Formula => this.#formula([...path, key], band[key], 'run');
    return { ...band, from: end('from'), to: end('to') };
  }

  #chart(chart: WrittenChart & { id: string }): Chart {
    const path = ['charts', chart.id];
    const scope = chart.sweep ? 'run' : 'sample';
    const { value: _, ...y } = chart.y;
    const designs = chart.designs ?? Object.keys(this.#file.designs);
    for (const [index, name] of designs.entries())
      this.#checkDesign([...path, 'designs', index], name);
    for (const name of Object.keys(chart.published))
      this.#checkDesign([...path, 'published', name], name);
    for (const [index, { design }] of chart.marks.entries())
      if (design) this.#checkDesign([...path, 'marks', index, 'design'], design);
    if (chart.stack && designs.length > 1)
      this.#document.refuse(
        [...path, 'stack'],
        'a stack shows one design, so name it in "designs"',
      );
    const lines = this.#lines(path, chart, scope);
    return {
      ...chart,
      designs,
      watch: chart.watch ?? lines.flatMap(({ value }) => countersIn(value)),
      x: { ...chart.x, value: this.#formula([...path, 'x', 'value'], chart.x.value, scope) },
      y,
      lines,
      guides: this.#guides([...path, 'guides'], chart),
      sweep: chart.sweep && this.#sweep([...path, 'sweep'], chart.sweep),
      band: chart.band && this.#band([...path, 'band'], chart.band),
    };
  }

  #sweepOfChart(path: Path, id: string): Sweep {
    const { sweep } = this.#document.at(path, () => pick(withIds(this.#file.charts), id, 'chart'));
    if (!sweep) return this.#document.refuse(path, `the chart ${quote(id)} has no sweep`);
    return this.#sweep(['charts', id, 'sweep'], sweep);
  }

  #row(path: Path, { last_zero, at_limit, ...row }: WrittenRow & { id: string }): Row {
    for (const name of Object.keys(row.published))
      this.#checkDesign([...path, 'published', name], name);
    if (Object.keys(row.at).length > 0) this.#compile([...path, 'at'], row.at);
    const atLimit = at_limit ? this.#sweepOfChart([...path, 'at_limit'], at_limit) : undefined;
    if (atLimit && !atLimit.limit)
      this.#document.refuse([...path, 'at_limit'], 'the sweep of that chart has no "limit"');
    if (atLimit && last_zero)
      this.#document.refuse([...path, 'at_limit'], 'expected either "at_limit" or "last_zero"');
    const figures = Object.entries(row.published);
    return {
      ...row,
      published: Object.fromEntries(
        figures.flatMap(([id, it]) => (typeof it === 'number' ? [[id, it]] : [])),
      ),
      ranges: Object.fromEntries(
        figures.flatMap(([id, it]) => (typeof it === 'number' ? [] : [[id, it]])),
      ),
      label: row.label ?? row.id,
      value: this.#formula([...path, 'value'], row.value, 'run'),
      lastZero: last_zero ? this.#sweepOfChart([...path, 'last_zero'], last_zero) : undefined,
      atLimit,
    };
  }

  #ratio(path: Path, ratio: WrittenTable['ratio']): Table['ratio'] {
    const ids = Object.keys(this.#file.designs);
    if (ratio === false) return undefined;
    if (ratio === true) return { of: ids.at(-1) ?? '', to: ids[0] ?? '' };
    for (const [key, name] of Object.entries(ratio)) this.#checkDesign([...path, key], name);
    return ratio;
  }

  #table(table: WrittenTable & { id: string }): Table {
    const path = ['tables', table.id];
    return {
      ...table,
      ratio: this.#ratio([...path, 'ratio'], table.ratio),
      rows: withIds(table.rows).map((row) => this.#row([...path, 'rows', row.id], row)),
    };
  }
}

/** Throws an InputError whose places are in `text`. So should `readScenario`, if it cannot read. */
export function parseBenchmark(
  id: string,
  text: string,
  readScenario: (name: string) => string,
): Benchmark {
  return new Reader(text, readScenario).benchmark(id);
}
