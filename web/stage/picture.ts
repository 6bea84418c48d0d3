// What a folder of web/views/ supplies. docs/adding-a-view.md says how to add one.
import type { ReactNode } from 'react';
import type { View } from '../../lib/lesson/index.ts';
import type { Run } from '../engine/engine.ts';
import type { Snapshot } from '../engine/snapshot.ts';
import type { Table } from '../ui/tables/table.ts';
import type { Metrics } from './metrics.ts';
import type { Scene } from './scene.ts';

/** In `views.ts`: what the player and the page must know of a view before its picture has loaded. */
export interface ViewDefinition {
  /** Its checkbox, and that checkbox's tip. */
  readonly label: string;
  readonly tip: string;
  /** The view that it adds to, which is therefore on with it. */
  readonly addsTo?: View;
  /** It has a panel of its own, and nothing on the stage. */
  readonly panel?: true;
  /** It only comments on other views, so it is never shown alone. */
  readonly aside?: true;
  /** Its capture is too large to fetch ahead, so it comes a step at a time. */
  readonly heavy?: true;
  /** Its tables count from the first step that the figure covers, so they are given the step `before` that. */
  readonly counts?: true;
  /** Events that would look like nothing happening, unless a view that claims them is on. */
  readonly claims?: RegExp;
  /** For a view that shows nothing of memory: the only events that can be seen in it. */
  readonly seesOnly?: RegExp;
}

export type Badge = 'fault' | 'hit' | 'miss';

/** What stands out at a step. Keys of other pictures may be named too. */
export interface Emphasis {
  /** The most important first. */
  readonly active: readonly string[];
  readonly badges: ReadonlyMap<string, Badge>;
  /** For a shape that appears in this step, the one that it comes out of. */
  readonly origins: ReadonlyMap<string, string>;
}

export type StepRange = readonly [first: number, last: number];

/** One machine at one step, as a picture knows it. */
export interface Showing<Capture> {
  readonly run: Run;
  readonly snapshot: Snapshot & Capture;
  /** The whole commands that the figure covers, and the machine just before them. */
  readonly range: StepRange;
  readonly before: Capture | undefined;
}

/** What a layout may know besides its own step. */
export interface Surroundings<Capture = object> {
  /** Keeps room for what later steps will add. */
  readonly minWidth: number;
  readonly run: Run;
  readonly range: StepRange;
  /** The machine that is shown beside this one, so that both can be drawn to one scale. */
  readonly beside?: { readonly run: Run; readonly snapshot: Snapshot & Capture } | undefined;
}

export interface TableSource<Capture> extends Showing<Capture> {
  /** Whether the step is about any of the objects that have these keys. */
  about(...keys: string[]): boolean;
}

export interface PanelProps<Capture> {
  /** One machine, or two side by side. */
  readonly sides: readonly (Showing<Capture> & { readonly name: string | undefined })[];
  /** The stage is hidden. */
  readonly alone: boolean;
  goTo(step: number): void;
}

/** In `picture.ts`, which loads when it is first needed. `Capture` is what `capture.ts` returns. */
export interface Picture<Capture = object> {
  /** Its rows of the stage. */
  layOut?(
    snapshot: Snapshot & Capture,
    metrics: Metrics,
    around: Surroundings<Capture>,
  ): Scene | undefined;
  /** Its rows go above the others'. */
  readonly leads?: true;
  emphasise?(snapshot: Snapshot & Capture): Partial<Emphasis>;
  /** Without this, its table lists what a screen reader would say of each shape. */
  tables?(source: TableSource<Capture>): Table[];
  /** What is no part of the stage: under it, or beside the inspector. */
  panel?(props: PanelProps<Capture>): ReactNode;
  aside?(props: PanelProps<Capture>): ReactNode;
  /** Starts to fetch what its panel or aside will need for these views. */
  prefetch?(views: readonly View[]): void;
  readonly style?: string;
}

/** By the names of their folders, from the top of the stage down. */
export type Pictures = readonly (readonly [name: string, picture: Picture])[];

/** A snapshot with one picture's capture in it. */
export const seenBy = (name: string, snapshot: Snapshot): Snapshot => ({
  ...snapshot,
  ...snapshot.captures[name],
});
