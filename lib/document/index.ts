// YAML and JSON documents, checked against a schema, with a place for each problem.

export { type Path, PlacedDocument, pathOf } from './document.ts';
