#include "driver/run/runtime/page_copy.h"

#include <string.h>

typedef uint64_t Vector __attribute__((vector_size(32), may_alias));

enum { kBlocks = 8 * sizeof(UsedBlocks), kBlockBytes = kPage / kBlocks };
enum { kVectors = kBlockBytes / sizeof(Vector) };

static const Vector kZeros[kVectors];

UsedBlocks page_save(const char* page, char* copy) {
  UsedBlocks used = 0;
  for (size_t block = 0; block < kBlocks; ++block) {
    const size_t start = block * kBlockBytes;
    if (memcmp(page + start, kZeros, kBlockBytes) == 0) continue;
    memcpy(copy + start, page + start, kBlockBytes);
    used |= 1U << block;
  }
  return used;
}

// This calls nothing, because a call of memcmp for each block would cost as much as it saves.
#ifdef __x86_64__
__attribute__((target_clones("avx2", "default")))
#endif
static void
restore_blocks(Vector* page, const Vector* copy, UsedBlocks used) {
  for (size_t block = 0; block < kBlocks; ++block, page += kVectors, copy += kVectors) {
    const Vector* original = used >> block & 1 ? copy : kZeros;
    Vector changed = {0};
#pragma GCC unroll 8
    for (size_t i = 0; i < kVectors; ++i) changed |= page[i] ^ original[i];
    if ((changed[0] | changed[1] | changed[2] | changed[3]) == 0) continue;
#pragma GCC unroll 8
    for (size_t i = 0; i < kVectors; ++i) page[i] = original[i];
  }
}

void page_restore(char* page, const char* copy, UsedBlocks used) {
  restore_blocks((Vector*)page, (const Vector*)copy, used);
}
