/* The record that describes each kind of kernel object. */
#pragma once

#include "trace/messages.h"

struct task_record task_record_of(const struct mm_struct *mm);
struct vma_record vma_record_of(const struct vm_area_struct *vma);
struct frame_record frame_record_of(const struct page *page);
struct lock_record lock_record_of(const struct lock *lock);
struct anon_vma_record anon_vma_record_of(const struct anon_vma *anon_vma);

/* It is mapped, though its anon_vma has been freed. */
bool page_is_dangling(const struct page *page);

#define SEND_OBJECT(name, pointer)                                                     \
    do {                                                                               \
        struct name##_record record = name##_record_of(pointer);                       \
        send_message(RECORD_##name, &record);                                          \
    } while (0)
