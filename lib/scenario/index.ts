// Scenarios: compiling one, running it, and the report of the run.

export { isLiteral, parseTemplate, spell } from './arithmetic.ts';
export { cgroupFiles } from './cgroups.ts';
export type { Command, References } from './commands.ts';
export { compile, type Overrides, type Program } from './compile.ts';
export { holds, MACHINE_SUBJECTS, PROCESS_SUBJECTS, STATUSES } from './expect.ts';
export { type Geometry, geometryOf, isTeaching } from './geometry.ts';
export { KEYWORDS, MACHINE_COMMANDS } from './machine-commands.ts';
export { parseScenario } from './parse.ts';
export { POLICIES, POLICY_NAMES, type Policy, policyId, policyName } from './policies.ts';
export { PROCESS_COMMANDS } from './process-commands.ts';
export { mayBeRefused } from './promises.ts';
export { withReferences } from './references.ts';
export { REFUSALS } from './refusals.ts';
export {
  type CommandResult,
  type Failure,
  type PageReport,
  type ProcessReport,
  type Report,
  runScenario,
} from './report.ts';
export {
  type Assignment,
  cacheColours,
  choicesOf,
  coreSettings,
  formatSetting,
  labelsOf,
  SETTING_NAMES,
  SETTINGS,
  type SettingName,
  type Settings,
  type SettingValue,
} from './settings.ts';
export { Simulator } from './simulator.ts';
export { type Conditional, commandsOf, type Statement } from './statements.ts';
export { isOlder, type Labelled, titleBeside } from './titles.ts';
export { formatRights, type Name, type Quantity } from './values.ts';
export { splitWords } from './words.ts';
