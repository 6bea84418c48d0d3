// Share links, routes, and the attributes of an embed.

export { elementHtml, escapeHtml, isStandalonePage, standalonePage } from './html.ts';
export { packLink, unpackLink } from './link.ts';
export {
  FIGURE_KEYS,
  isTracker,
  misspeltKeys,
  noticesOn,
  noticesOnKeys,
  repeatedSettings,
  unknownEvent,
} from './notices.ts';
export { type Position, parsePosition, positionOf, stepOf, stepsOf } from './position.ts';
export { type Destination, noticesOnRoute, PAGES, parseRoute } from './route.ts';
export {
  ATTRIBUTES,
  type Attributes,
  entriesOf,
  formatSettings,
  parseSettings,
  parseSetup,
  parseViews,
  type Setup,
  THEMES,
} from './setup.ts';
export { readLink, upgradeText } from './upgrade.ts';
