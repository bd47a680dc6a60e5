// Saves and restores one page of memory.
//
// A case changes only a few bytes of most pages, and most of a page is zeros. So a page is compared
// block by block, which reads less memory than copying it, and writes almost none.
#pragma once

#include <stdint.h>

enum { kPage = 4096 };

// One bit for each block of a page, set unless the block is all zeros.
typedef uint16_t UsedBlocks;

// `copy` must hold zeros. It is not touched if the page is all zeros too.
UsedBlocks page_save(const char* page, char* copy);

void page_restore(char* page, const char* copy, UsedBlocks used);
