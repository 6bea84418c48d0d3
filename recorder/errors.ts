// The failures that are told to the user as a sentence, with no stack.

/** The host lacks something, so no scenario of this architecture can be recorded. */
export class SetupError extends Error {}

/** The guest is in an unknown state, and must be booted again. */
export class GuestError extends Error {}

/** This run cannot be trusted, but the guest is sound and another run may do. */
export class UnclearRun extends Error {}
