#include "harness.h"
#include "lib/xarray.h"

#define PLACES 200

/* Neighbours, strangers, and the highest index there is. */
static uint64_t index_of(uint32_t place)
{
    if (place == PLACES - 1)
        return UINT64_MAX;
    return place < 100 ? place * 3ULL : (uint64_t)place << (place - 96) / 2;
}

static void expect_same(const struct xarray *xa, const bool *stored)
{
    const bool *next = NULL, *last = NULL;

    for (int place = PLACES - 1; place >= 0; place--) {
        next = stored[place] ? &stored[place] : next;
        last = last ? last : next;
        EXPECT(xa_load(xa, index_of(place)) == (stored[place] ? next : NULL));
        EXPECT(xa_find(xa, index_of(place)) == next);
    }
    EXPECT(xa_last(xa) == last);
}

TEST(an_xarray_behaves_like_a_plain_array_and_frees_its_nodes)
{
    struct xarray xa = {0};
    bool stored[PLACES] = {0};

    boot();
    for (uint32_t turn = 0; turn < 2000; turn++) {
        uint32_t place = random_below(MIN(turn + 1, PLACES));

        if (stored[place])
            xa_erase(&xa, index_of(place));
        else
            xa_insert(&xa, index_of(place), &stored[place]);
        stored[place] = !stored[place];
        expect_same(&xa, stored);
    }
    for (uint32_t place = 0; place < PLACES; place++)
        if (stored[place])
            xa_erase(&xa, index_of(place));
    EXPECT(!xa.head && xa.height == 0);
}
