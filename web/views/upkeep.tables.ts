export { default } from './gaps.tables.ts';
