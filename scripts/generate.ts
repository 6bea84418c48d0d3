// Writes wasm/generated/ alone, for tools that use the library but not the built app.
import { PREBUILT } from './lib/compile-wasm.ts';
import { generate } from './lib/generate.ts';

await generate(PREBUILT);
