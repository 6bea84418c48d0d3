import type { JSX } from 'react';
import type { Route } from './scene.ts';

const HEAD = 8;

export function Arrow({ route }: { route: Route }): JSX.Element {
  const { fromX, fromY, top, bottom, toX, toY } = route;
  // d3-shape draws the same curve, but would bring all that the charts use of it into the first page.
  const middle = (top + bottom) / 2;
  const bend = `V${top}C${fromX},${middle},${toX},${middle},${toX},${bottom}`;
  return (
    <>
      <path className="shaft" d={`M${fromX},${fromY}${bend}V${Math.max(bottom, toY - HEAD + 1)}`} />
      <path className="head" d={`M${toX},${toY}l-4.5,${-HEAD}h9z`} />
    </>
  );
}

export function Twig({ route: { fromX, fromY, toX, toY } }: { route: Route }): JSX.Element {
  return <path className="shaft" d={`M${fromX},${fromY}L${toX},${toY}`} />;
}
