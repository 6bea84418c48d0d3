/* What a native program needs of its coroutines, besides core/host.h. */
#pragma once

/* Before another boot: takes back the stacks of tasks that will never go on. */
void forget_coroutines(void);

/* For a test that calls kernel code itself: returns when that code may go on. */
extern void (*wait_outside_coroutine)(void);
