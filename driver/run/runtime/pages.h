// Saves and restores the memory of a process.
//
// The process has just been forked, so it shares every page with its parent until it writes there.
// /proc/self/pagemap tells which pages it owns alone, and only those are ever copied back.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { kPagemapFd = 210 };

struct Pages;

// Lists the memory to be saved. What is mapped later, such as the caller's own state, is left out.
// Null if this kernel cannot tell which pages were written.
struct Pages* pages_list(void);

void pages_save(struct Pages* pages);

// Finds the pages written since the fork, and returns their number. Only a page fault can add one.
size_t pages_find_written(struct Pages* pages);

void pages_restore(const struct Pages* pages);

// Zeroed memory that uses no real pages until it is touched.
void* reserve(size_t bytes);
