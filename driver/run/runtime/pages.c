#include "driver/run/runtime/pages.h"

#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { kPage = 4096, kMaxRegions = 16, kEntriesPerRead = 2048 };

// The bits of a pagemap entry: Documentation/admin-guide/mm/pagemap.rst in Linux.
static const uint64_t kPresent = 1ULL << 63;
static const uint64_t kSwapped = 1ULL << 62;
static const uint64_t kFromFile = 1ULL << 61;
static const uint64_t kExclusive = 1ULL << 56;

struct Region {
  char* begin;
  char* end;
  bool from_file;
  bool is_stack;
  char* copy;      // laid out like the region
  bool* has_copy;  // for each page; the others were all zero
};

// Neighbouring pages that are restored by one call.
struct Run {
  char* begin;
  const char* copy;  // null for zeros
  size_t size;
};

struct Pages {
  struct Region regions[kMaxRegions];
  size_t region_count;
  struct Run* runs;
  size_t run_count;
  size_t written;
  uint64_t entries[kEntriesPerRead];
};

void* reserve(size_t bytes) {
  void* memory =
      mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) _exit(1);
  return memory;
}

static bool is_written(uint64_t entry) {
  return (entry & kSwapped) ||
         (entry & (kPresent | kExclusive | kFromFile)) == (kPresent | kExclusive);
}

static void read_entries(const char* address, size_t count, uint64_t* entries) {
  const size_t size = count * sizeof *entries;
  const off_t offset = (off_t)((uintptr_t)address / kPage * sizeof *entries);
  if (pread(kPagemapFd, entries, size, offset) != (ssize_t)size) _exit(1);
}

// Lines of /proc/self/maps read "begin-end rw-p offset device inode name".
static bool add_regions(struct Pages* pages, char* maps) {
  for (char* line = strtok(maps, "\n"); line != NULL; line = strtok(NULL, "\n")) {
    struct Region region = {0};
    region.begin = (char*)strtoul(line, &line, 16);
    region.end = (char*)strtoul(line + 1, &line, 16);
    if (strncmp(line, " rw-p", 5) != 0 && strncmp(line, " rwxp", 5) != 0) continue;
    if (pages->region_count == kMaxRegions) return false;
    region.from_file = strchr(line, '/') != NULL;
    region.is_stack = !region.from_file && strstr(line, "[stack]") != NULL;
    struct rlimit stack;
    if (region.is_stack && getrlimit(RLIMIT_STACK, &stack) == 0) {
      region.begin = region.end - stack.rlim_cur / kPage * kPage;
    }
    pages->regions[pages->region_count++] = region;
  }
  return pages->region_count > 0;
}

struct Pages* pages_list(void) {
  char maps[kPage];  // a static program has some twenty lines
  const int maps_file = open("/proc/self/maps", O_RDONLY);
  const int pagemap = open("/proc/self/pagemap", O_RDONLY);
  if (maps_file < 0 || pagemap < 0 || dup2(pagemap, kPagemapFd) < 0) return NULL;
  size_t size = 0;
  for (ssize_t count; (count = read(maps_file, maps + size, sizeof maps - 1 - size)) > 0;) {
    size += (size_t)count;
  }
  close(maps_file);
  close(pagemap);
  if (size == sizeof maps - 1) return NULL;
  maps[size] = '\0';

  struct Pages* pages = reserve(sizeof *pages);
  if (!add_regions(pages, maps)) return NULL;
  read_entries((char*)pages, 1, pages->entries);
  return is_written(pages->entries[0]) ? pages : NULL;
}

// The stack can grow to hundreds of megabytes, but rarely does. msync fails on the unused part.
static char* lowest_in_use(const struct Region* region) {
  if (!region->is_stack) return region->begin;
  for (size_t depth = 64 * kPage; depth < (size_t)(region->end - region->begin); depth *= 2) {
    if (msync(region->end - depth, kPage, MS_ASYNC) != 0) return region->end - depth;
  }
  return region->begin;
}

typedef void Visit(struct Pages* pages, struct Region* region, size_t page, uint64_t entry);

static inline void visit_pages(struct Pages* pages, Visit* visit) {
  for (struct Region* region = pages->regions; region < pages->regions + pages->region_count;
       ++region) {
    for (char* address = lowest_in_use(region); address < region->end;
         address += (size_t)kEntriesPerRead * kPage) {
      const size_t left = (size_t)(region->end - address) / kPage;
      const size_t count = left < kEntriesPerRead ? left : kEntriesPerRead;
      const size_t first = (size_t)(address - region->begin) / kPage;
      read_entries(address, count, pages->entries);
      for (size_t i = 0; i < count; ++i) visit(pages, region, first + i, pages->entries[i]);
    }
  }
}

static void save_page(struct Pages* pages, struct Region* region, size_t page, uint64_t entry) {
  (void)pages;
  if (!region->from_file && !(entry & (kPresent | kSwapped))) return;
  memcpy(region->copy + page * kPage, region->begin + page * kPage, kPage);
  region->has_copy[page] = true;
}

void pages_save(struct Pages* pages) {
  size_t total = 0;
  for (size_t i = 0; i < pages->region_count; ++i) {
    struct Region* region = &pages->regions[i];
    const size_t size = (size_t)(region->end - region->begin);
    region->copy = reserve(size + size / kPage);
    region->has_copy = (bool*)region->copy + size;
    total += size / kPage;
  }
  pages->runs = reserve(total * sizeof *pages->runs);
  visit_pages(pages, save_page);
}

static void note_if_written(struct Pages* pages, struct Region* region, size_t page,
                            uint64_t entry) {
  if (!is_written(entry)) return;
  ++pages->written;
  const struct Run run = {region->begin + page * kPage,
                          region->has_copy[page] ? region->copy + page * kPage : NULL, kPage};
  if (pages->run_count > 0) {
    struct Run* last = &pages->runs[pages->run_count - 1];
    const char* next_copy = last->copy != NULL ? last->copy + last->size : NULL;
    if (last->begin + last->size == run.begin && next_copy == run.copy) {
      last->size += kPage;
      return;
    }
  }
  pages->runs[pages->run_count++] = run;
}

size_t pages_find_written(struct Pages* pages) {
  pages->run_count = 0;
  pages->written = 0;
  visit_pages(pages, note_if_written);
  return pages->written;
}

void pages_restore(const struct Pages* pages) {
  for (const struct Run* run = pages->runs; run < pages->runs + pages->run_count; ++run) {
    if (run->copy != NULL) {
      memcpy(run->begin, run->copy, run->size);
    } else {
      memset(run->begin, 0, run->size);
    }
  }
}
