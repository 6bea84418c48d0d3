/* Transparent huge pages: 2 MiB of anonymous memory, which one PMD entry maps. */
#pragma once

#include "machine.h"
#include "mm/mman.h"

#define HPAGE_ORDER 9
#define HPAGE_NR (1U << HPAGE_ORDER)
#define HPAGE_SIZE (PAGE_SIZE << HPAGE_ORDER)
#define HPAGE_MASK (~(HPAGE_SIZE - 1))

struct pte_range;
struct vm_fault;

#define for_each_subpage(it, head)                                                     \
    for (struct page *it = (head); it < (head) + HPAGE_NR; it++)

static inline struct page *compound_head(const struct page *page)
{
    return pfn_to_page(page_to_pfn(page) & ~(HPAGE_NR - 1));
}

/* huge_page.c: the frames */

/* Cleared, and with one reference to each part. NULL if there is no free block. */
struct page *alloc_huge_page(struct mem_cgroup *memcg);
/* Shared by all, and never freed. NULL if there is no free block. */
struct page *get_huge_zero_page(void);
/* The last reference to a part has gone. Returns true if that freed the frames. */
noinline bool put_part_of_huge_page(struct page *page);
/* Counts the PMD entries that map it. */
void count_huge_mapping(struct page *head, int change);
/* Whether this part's one mapper is all that refers to the whole huge page. */
bool is_last_part(const struct page *page);
/* Makes 512 ordinary pages of it, and frees any that nobody maps. Needs a hold. */
noinline void split_huge_page(struct page *page, enum huge_split why);
/* Splits every PMD entry that maps it, but not the page. Needs a hold. */
noinline void split_huge_mappings(struct page *page, enum huge_split why);
/* Whether no part has a second mapper. */
bool has_one_mapper(struct page *head);
/* Splits those that are mapped only in part, which takes no lock. */
void deferred_split_scan(void);
/* For a part that a scan has isolated. Returns false if it is an ordinary page now. */
noinline bool scan_huge_page(struct page *page);

/* huge_pmd.c: the entries. Those that take a `table` need its lock. */

static inline struct page *deposit_of(const struct mm_struct *mm, vaddr_t address)
{
    return xa_load(&mm->deposits, address / HPAGE_SIZE);
}

/* Where the entry is that `table` is deposited for. */
ptep_t huge_pmd_of(const struct page *table);
struct page *pmd_page(pte_t pmd);
/* A young, clean and read-only entry. */
pte_t mk_huge_pmd(const struct page *head, const struct vm_area_struct *vma);
/* Sets an empty PMD entry, and deposits `table` for it. */
void set_huge_pmd(struct page *table, pte_t pmd);
/* What a PTE would say of this part, if there were one. */
noinline pte_t pte_of_huge_page(const struct page *table, vaddr_t address);

/* Puts the deposited table in the entry's place. It does nothing to any other table. */
noinline void split_huge_pmd_locked(struct page *table, enum huge_split why);
/* The same, and takes the lock. */
noinline void split_huge_pmd(struct page *table, enum huge_split why);
/* A VMA is about to begin or end at `address`. */
void vma_adjust_trans_huge(const struct mm_struct *mm, vaddr_t address);

/* Each of these three takes the lock, and is false if there are PTEs to deal with. */
noinline bool zap_huge_pmd(const struct vm_area_struct *vma,
                           const struct pte_range *range);
noinline bool change_huge_pmd(const struct vm_area_struct *vma, struct page *table);
noinline bool copy_huge_pmd(struct mm_struct *child, struct page *table);
/* Moves a whole PMD entry, huge or not, to an empty one. */
noinline void move_pmd(struct page *table, vaddr_t to);

/* huge_fault.c */

/* Sets vmf->table only if the fault is left for the handlers of small pages. */
noinline enum status handle_huge_fault(struct vm_fault *vmf);
