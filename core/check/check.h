/* The invariant checker. It shares no logic with the code that it judges. */
#pragma once

/* Call between the scheduler's steps. Returns the first rule found broken, or NULL. */
const char *check_machine(void);
