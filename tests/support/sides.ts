// What a figure would have of a run, without a worker or a page.
import { expect } from 'vitest';
import { VIEWS } from '../../lib/lesson/index.ts';
import { EVENT_NAMES } from '../../wasm/index.ts';
import { fetchLater, takeSnapshot } from '../../web/figure/take-snapshot.ts';
import { emphasise } from '../../web/stage/compose.ts';
import { suitedTo, viewsDrawn } from '../../web/views/index.ts';
import { loadPictures } from '../../web/views/load.ts';
import { everyStep, traced } from './run.ts';

export const LIGHT_VIEWS = VIEWS.filter((view) => view !== 'frames');

/** The machine at the steps that `choose` picks. */
export async function sidesOf(
  text,
  { views: wanted = LIGHT_VIEWS, choose = (steps) => steps, ...request } = {},
) {
  await fetchLater();
  const timeline = await traced(text);
  const views = suitedTo(timeline.settings, wanted);
  const [outline, pictures] = [timeline.outline(), await loadPictures(views)];
  const happens = (event) => outline.kinds.includes(EVENT_NAMES.indexOf(event));
  const { settings } = timeline;
  const common = { columns: 12, ...request, views: viewsDrawn(views), settings, happens };
  function take(step, machine) {
    const costs = JSON.stringify(machine.profile());
    const snapshot = takeSnapshot({ ...step, ...common, machine });
    expect(JSON.stringify(machine.profile()), 'looking must cost no modelled time').toBe(costs);
    return snapshot;
  }
  const [before] = timeline.capture([0], take);
  return timeline.capture(choose(everyStep(timeline), outline), take).map((snapshot) => ({
    run: { text, outline, settings },
    range: [0, timeline.length],
    emphasis: emphasise(pictures, snapshot),
    pictures,
    snapshot,
    before,
  }));
}
