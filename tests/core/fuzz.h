/* Any bytes at all stand for a machine and a well-formed program for it. */
#pragma once

#include "harness.h"

void choose_from(const uint8_t *bytes, size_t size);
/* The next choice, below `limit`. Once the bytes have run out, always 0. */
uint32_t choose(uint32_t limit);
bool choices_left(void);

#define CHOOSE_ONE(...)                                                                \
    ((const uint64_t[]){__VA_ARGS__})[choose(ARRAY_SIZE(((uint64_t[]){__VA_ARGS__})))]

struct settings choose_settings(void);
/* Uses up the choices. The program is valid until the next call. */
const int64_t *choose_program(const struct settings *settings);
