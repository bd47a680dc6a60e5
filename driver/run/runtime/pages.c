#include "driver/run/runtime/pages.h"

#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include "driver/run/runtime/guard.h"
#include "driver/run/runtime/page_copy.h"
#include "driver/run/runtime/protocol.h"

enum { kMaxRegions = 1024, kEntriesPerRead = 2048, kMapsBytes = 1 << 20 };

// The bits of a pagemap entry: Documentation/admin-guide/mm/pagemap.rst in Linux.
static const uint64_t kPresent = 1ULL << 63;
static const uint64_t kSwapped = 1ULL << 62;
static const uint64_t kFromFile = 1ULL << 61;
static const uint64_t kExclusive = 1ULL << 56;

// What a page holds in the origin.
struct Original {
  bool is_known;
  UsedBlocks used_blocks;
};

struct Region {
  char* begin;
  char* end;
  bool is_stack;
  size_t first_page;  // the pages of all regions are numbered together
};

struct Page {
  char* address;
  size_t number;
};

struct Pages {
  size_t region_count;
  size_t page_count;
  char* copies;                // by page number
  struct Original* originals;  // by page number
  struct Page* written;
  size_t written_count;
  size_t copied_count;
  bool wants_new_worker;
  uint64_t entries[kEntriesPerRead];
  struct Region regions[kMaxRegions];
};

void* pages_reserve(size_t bytes, int sharing) {
  const long address = UNGUARDED(SYS_mmap, 0, (long)bytes, PROT_READ | PROT_WRITE,
                                 sharing | MAP_ANONYMOUS | MAP_NORESERVE, -1);
  if (address < 0) guard_give_up();
  return (void*)address;
}

static bool is_written(uint64_t entry) {
  return (entry & kSwapped) ||
         (entry & (kPresent | kExclusive | kFromFile)) == (kPresent | kExclusive);
}

static bool read_entries(const void* address, size_t count, uint64_t* entries) {
  const long size = (long)(count * sizeof *entries);
  const long offset = (long)((uintptr_t)address / kPage * sizeof *entries);
  return UNGUARDED(SYS_pread64, kPagemapFd, (long)entries, size, offset) == size;
}

static bool add_region(struct Pages* pages, char* begin, char* end, bool is_stack) {
  if (begin >= end) return true;
  if (pages->region_count == kMaxRegions) return false;
  pages->regions[pages->region_count++] = (struct Region){begin, end, is_stack, pages->page_count};
  pages->page_count += (size_t)(end - begin) / kPage;
  return true;
}

// Lines of /proc/self/maps read "begin-end rw-p offset device inode name".
static bool add_regions(struct Pages* pages, char* maps, char* own, char* own_end) {
  for (char* line; (line = strsep(&maps, "\n")) != NULL && *line != '\0';) {
    char* begin = (char*)strtoul(line, &line, 16);
    char* const end = (char*)strtoul(line + 1, &line, 16);
    if (strncmp(line, " rw-p", 5) != 0 && strncmp(line, " rwxp", 5) != 0) continue;
    const bool is_stack = strchr(line, '/') == NULL && strstr(line, "[stack]") != NULL;
    struct rlimit stack = {0};
    if (is_stack && UNGUARDED(SYS_prlimit64, 0, RLIMIT_STACK, 0, (long)&stack) == 0) {
      begin = end - stack.rlim_cur / kPage * kPage;
    }
    if (!add_region(pages, begin, end < own ? end : own, is_stack) ||
        !add_region(pages, begin > own_end ? begin : own_end, end, is_stack)) {
      return false;
    }
  }
  return pages->region_count > 0;
}

static bool read_maps(char* maps) {
  const long file = UNGUARDED(SYS_openat, AT_FDCWD, (long)"/proc/self/maps", O_RDONLY);
  long size = 0;
  for (long count = 1; count > 0; size += count) {
    count = UNGUARDED(SYS_read, file, (long)(maps + size), kMapsBytes - 1 - size);
  }
  UNGUARDED(SYS_close, file);
  return size > 0 && size < kMapsBytes - 1;
}

struct Pages* pages_list(const void* own, size_t own_size) {
  struct Pages* pages = pages_reserve(sizeof *pages, MAP_SHARED);
  char* maps = pages_reserve(kMapsBytes, MAP_SHARED);
  char* const own_end = (char*)own + (own_size + kPage - 1) / kPage * kPage;
  if (!read_maps(maps) || !add_regions(pages, maps, (char*)own, own_end)) return NULL;
  UNGUARDED(SYS_munmap, (long)maps, kMapsBytes);
  pages->copies = pages_reserve(pages->page_count * kPage, MAP_SHARED);
  pages->originals = pages_reserve(pages->page_count * sizeof *pages->originals, MAP_SHARED);
  pages->written = pages_reserve(pages->page_count * sizeof *pages->written, MAP_SHARED);
  return pages;
}

static void copy_originals(struct Pages* pages) {
  for (const struct Page* page = pages->written; page < pages->written + pages->written_count;
       ++page) {
    if (pages->originals[page->number].is_known) continue;
    pages->originals[page->number] =
        (struct Original){true, page_save(page->address, pages->copies + page->number * kPage)};
  }
}

static bool send_byte(long socket) {
  return UNGUARDED(SYS_sendto, socket, (long)"", 1, MSG_NOSIGNAL) == 1;
}

static bool await_byte(long socket) {
  char byte = 0;
  return UNGUARDED(SYS_read, socket, (long)&byte, 1) == 1;
}

static bool move_descriptor(long from, long to) {
  return UNGUARDED(SYS_dup3, from, to) == to && UNGUARDED(SYS_close, from) == 0;
}

static bool begin_worker(const int sockets[2]) {
  UNGUARDED(SYS_close, sockets[0]);
  const long pagemap = UNGUARDED(SYS_openat, AT_FDCWD, (long)"/proc/self/pagemap", O_RDONLY);
  uint64_t entry = 0;  // for the page that holds it, which has just been written
  return move_descriptor(sockets[1], kOriginFd) && move_descriptor(pagemap, kPagemapFd) &&
         read_entries(&entry, 1, &entry) && is_written(entry);
}

bool pages_fork_workers(struct Pages* pages) {
  do {
    pages->wants_new_worker = false;
    pages->written_count = pages->copied_count = 0;
    int sockets[2] = {-1, -1};
    if (UNGUARDED(SYS_socketpair, AF_UNIX, SOCK_STREAM, 0, (long)sockets) != 0) break;
    // Not the C library's fork, which would run the program's handlers and write to its memory.
    const long worker = UNGUARDED(SYS_clone, SIGCHLD);
    if (worker == 0) return begin_worker(sockets);
    UNGUARDED(SYS_close, sockets[1]);
    while (await_byte(sockets[0])) {
      copy_originals(pages);
      send_byte(sockets[0]);
    }
    UNGUARDED(SYS_close, sockets[0]);
    UNGUARDED(SYS_wait4, worker);
  } while (pages->wants_new_worker);
  guard_give_up();
}

void pages_replace_worker(struct Pages* pages) {
  pages->wants_new_worker = true;
  guard_give_up();
}

// The stack can grow to hundreds of megabytes, but rarely does. msync fails on the unused part.
static char* lowest_in_use(const struct Region* region) {
  if (!region->is_stack) return region->begin;
  for (size_t depth = 64 * kPage; depth < (size_t)(region->end - region->begin); depth *= 2) {
    char* const address = region->end - depth;
    if (UNGUARDED(SYS_msync, (long)address, kPage, MS_ASYNC) != 0) return address;
  }
  return region->begin;
}

// Returns whether the origin has to be asked about some of them.
static bool list_written(struct Pages* pages, const struct Region* region) {
  bool has_new_page = false;
  for (char* address = lowest_in_use(region); address < region->end;
       address += (size_t)kEntriesPerRead * kPage) {
    const size_t left = (size_t)(region->end - address) / kPage;
    const size_t count = left < kEntriesPerRead ? left : kEntriesPerRead;
    const size_t first = region->first_page + (size_t)(address - region->begin) / kPage;
    if (!read_entries(address, count, pages->entries)) guard_give_up();
    for (size_t i = 0; i < count; ++i) {
      if (!is_written(pages->entries[i])) continue;
      pages->written[pages->written_count++] = (struct Page){address + i * kPage, first + i};
      has_new_page |= !pages->originals[first + i].is_known;
    }
  }
  return has_new_page;
}

size_t pages_find_written(struct Pages* pages) {
  pages->written_count = pages->copied_count = 0;
  bool has_new_page = false;
  for (size_t i = 0; i < pages->region_count; ++i) {
    has_new_page |= list_written(pages, &pages->regions[i]);
  }
  if (has_new_page && !(send_byte(kOriginFd) && await_byte(kOriginFd))) guard_give_up();
  for (size_t i = 0; i < pages->written_count; ++i) {
    pages->copied_count += pages->originals[pages->written[i].number].used_blocks != 0;
  }
  return pages->written_count;
}

void pages_restore(const struct Pages* pages) {
  for (size_t i = 0; i < pages->written_count; ++i) {
    const struct Page page = pages->written[i];
    page_restore(page.address, pages->copies + page.number * kPage,
                 pages->originals[page.number].used_blocks);
  }
}

size_t pages_copied_kilobytes(const struct Pages* pages) {
  return pages->copied_count * (kPage / 1024);
}
