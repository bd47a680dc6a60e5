#include "driver/run/runtime/text.h"

#include <link.h>
#include <stdint.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>

enum { kHugePage = 2 << 20, kLargestText = 4 * kHugePage };

static uintptr_t round_up(uintptr_t address) {
  return (address + kHugePage - 1) / kHugePage * kHugePage;
}

void privatize_text(void) {
  const ElfW(Phdr)* const segments = (const ElfW(Phdr)*)getauxval(AT_PHDR);
  const ElfW(Phdr)* const last = segments + getauxval(AT_PHNUM);
  uintptr_t begin = UINTPTR_MAX;
  uintptr_t end = 0;
  uintptr_t data = UINTPTR_MAX;
  for (const ElfW(Phdr)* segment = segments; segment < last; ++segment) {
    if (segment->p_type != PT_LOAD) continue;
    uintptr_t* const lowest = segment->p_flags & PF_W ? &data : &begin;
    if (segment->p_vaddr < *lowest) *lowest = segment->p_vaddr;
    if (!(segment->p_flags & PF_W)) end = round_up(segment->p_vaddr + segment->p_memsz);
  }
  const size_t size = end - begin;
  if (begin == 0 || begin % kHugePage != 0 || end > data || size > kLargestText) return;

  char* const room =
      mmap(NULL, size + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (room == MAP_FAILED) return;
  char* const copy = (char*)round_up((uintptr_t)room);
  madvise(copy, size, MADV_HUGEPAGE);
  for (const ElfW(Phdr)* segment = segments; segment < last; ++segment) {
    if (segment->p_type != PT_LOAD || segment->p_flags & PF_W) continue;
    memcpy(copy + (segment->p_vaddr - begin), (const char*)segment->p_vaddr, segment->p_memsz);
  }
  if (mprotect(copy, size, PROT_READ | PROT_EXEC) == 0) {
    mremap(copy, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, (void*)begin);
  }
  munmap(room, size + kHugePage);
}
