/* The reverse map: every mapper can be found, and every link agrees at both ends. */
#include "check/audit.h"
#include "rmap/anon_vma.h"
#include "rmap/interval_tree.h"

static bool is_listed_in(const struct vm_area_struct *vma,
                         const struct anon_vma *anon_vma)
{
    for_each_link_of(avc, vma)
        if (avc->anon_vma == anon_vma)
            return true;
    return false;
}

void audit_findable(struct audit *audit, const struct page *page,
                    const struct vm_area_struct *vma, vaddr_t address)
{
    bool by_entry = machine->rmap->rmap_walk_file != NULL;
    bool nonlinear = vma->vm_flags & VM_NONLINEAR;

    if (by_entry || !nonlinear) {
        audit->frames[page_to_pfn(page)].findable++;
        audit->frames[page_to_pfn(page)].places += place_hash(vma->vm_mm, address);
    }
    if (page->use == FRAME_ANON && !has_anon_vmas())
        return; /* audit_walks() is the only judge of those */
    must(audit, page->use == FRAME_FILE || !page->anon_vma || !page->anon_vma->freed,
         "a mapped page points at an anon_vma that has been freed");
    must(audit,
         page->use == FRAME_FILE ? page->file == vma->vm_file
                                 : is_listed_in(vma, page->anon_vma),
         "a page's anon_vma or file does not list a VMA that maps it");
    must(audit,
         nonlinear ||
             (page->index - vma->vm_pgoff) * PAGE_SIZE == address - vma->vm_start,
         "a page's index does not lead to the address that maps it");
}

void audit_chain(struct audit *audit, const struct vm_area_struct *vma)
{
    must_unless(audit, is_write_locked(vma->vm_mm->mmap_sem),
                vma->anon_vma ? is_listed_in(vma, vma->anon_vma)
                              : list_empty(&vma->anon_vma_chain),
                "a VMA's chain and its own anon_vma disagree");
    for_each_link_of(avc, vma) {
        const struct rb_node *top = &avc->interval.rb;

        while (top->parent)
            top = top->parent;
        must(audit,
             avc->interval.vma == vma &&
                 (!machine->era->anon_vma_tree || top == avc->anon_vma->rb_root.node),
             "a link is missing from its anon_vma");
        must(audit, is_listed_in(vma, avc->anon_vma->parent),
             "a VMA is listed in an anon_vma but not in its parent");
        audit->links++;
        audit->embedded_links += avc == &vma->anon_vma_node;
        audit->objects[CACHE_ANON_VMA_CHAIN] += avc != &vma->anon_vma_node;
    }
    audit->vmas_with_anon_vma += vma->anon_vma != NULL;
}

struct link_tally {
    pgoff_t floor;
    uint32_t links;
};

/* Goes through a subtree in order. Returns the index after its last page. */
static pgoff_t audit_links(struct audit *audit, const struct rb_node *node,
                           struct link_tally *tally)
{
    if (!node)
        return 0;
    const struct interval *link = rb_interval(node);
    pgoff_t below = audit_links(audit, node->child[RB_LEFT], tally);

    must(audit, link->vma->vm_pgoff >= tally->floor,
         "an interval tree is out of order");
    tally->floor = link->vma->vm_pgoff;
    tally->links++;

    pgoff_t above = audit_links(audit, node->child[RB_RIGHT], tally);
    pgoff_t end = MAX(link->vma->vm_pgoff + vma_pages(link->vma), MAX(below, above));

    must(audit, link->rb_subtree_last == end - 1, "a link's rb_subtree_last is wrong");
    return end;
}

uint32_t audit_interval_tree(struct audit *audit, const struct rb_root *root)
{
    struct link_tally tally = {0};

    audit_rbtree(audit, root);
    audit_links(audit, root->node, &tally);
    return tally.links;
}

#define for_each_anon_vma(it)                                                          \
    rb_for_each_entry(struct anon_vma, it, &machine->anon_vmas, registry)

void audit_anon_vmas(struct audit *audit)
{
    uint64_t links = 0, owners = 0;
    /* Weighted by id, so that a child counted under the wrong parent shows too. */
    uint64_t parents_named = 0, children_claimed = 0;

    audit_rbtree(audit, &machine->anon_vmas);
    for_each_anon_vma(anon_vma) {
        uint32_t in_tree = audit_interval_tree(audit, &anon_vma->rb_root), listed = 0,
                 own = 0;

        for_each_link_in(avc, anon_vma) {
            listed += avc->anon_vma == anon_vma;
            own += avc->interval.vma->anon_vma == anon_vma;
        }
        must(audit, in_tree == (machine->era->anon_vma_tree ? listed : 0),
             "an anon_vma's list and its tree disagree");
        must_at_rest(audit, listed > 0, "an anon_vma lists nothing, but was not freed");
        must(audit, own == anon_vma->num_active_vmas, "num_active_vmas is wrong");
        links += listed;
        owners += own;
        parents_named += anon_vma->parent->id;
        children_claimed += (uint64_t)anon_vma->id * anon_vma->num_children;
        audit->objects[CACHE_ANON_VMA]++;
    }
    must(audit, parents_named == children_claimed, "num_children is wrong");
    must_unless(audit, audit->any_mmap_sem,
                links == audit->links && owners == audit->vmas_with_anon_vma,
                "an anon_vma lists a VMA that no process has");
}
