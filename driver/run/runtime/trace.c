// Linked into an instrumented program (see compile/instrument.h). It records the comparisons, and
// writes the trace when the program exits. Its memory is the program's, so every engine resets it.
#include <string.h>
#include <unistd.h>

#include "driver/core/trace_format.h"

// Without the instruction, counting bits takes a third of a traced run.
#ifdef __x86_64__
#pragma GCC target("popcnt")
#endif

#define EXPORTED __attribute__((visibility("default")))

extern const uint8_t refute_lines[];
extern const uint32_t refute_hits[];
extern const struct {
  uint32_t lines, blocks, comparisons;
} refute_counts;

static struct Site {
  struct TracedComparison seen;
  uint64_t distance;  // between the operands in `seen`
  uint64_t all_bits;
  uint8_t has_run;
} sites[kMostTracedComparisons];

static inline void compare(int64_t left, int64_t right, uint32_t number) {
  struct Site* site = &sites[number];
  site->has_run = 1;
  site->all_bits |= (uint64_t)(left ^ (left >> 63)) | (uint64_t)(right ^ (right >> 63));
  if (left == right) {
    site->seen.times_equal += site->seen.times_equal < UINT16_MAX;
    return;
  }
  const uint64_t difference = (uint64_t)left - (uint64_t)right;
  const uint64_t distance = left < right ? -difference : difference;
  const uint8_t bits = (uint8_t)__builtin_popcountll((uint64_t)(left ^ right));
  if (site->seen.orders == 0 || bits < site->seen.fewest_different_bits) {
    site->seen.fewest_different_bits = bits;
  }
  if (site->seen.orders == 0 || distance <= site->distance) {
    site->distance = distance;
    site->seen.left = left;
    site->seen.right = right;
  }
  site->seen.orders |= left < right ? 1 : 2;
}

EXPORTED void refute_cmp1(int8_t left, int8_t right, uint32_t site) { compare(left, right, site); }
EXPORTED void refute_cmp2(int16_t left, int16_t right, uint32_t site) {
  compare(left, right, site);
}
EXPORTED void refute_cmp4(int32_t left, int32_t right, uint32_t site) {
  compare(left, right, site);
}
EXPORTED void refute_cmp8(int64_t left, int64_t right, uint32_t site) {
  compare(left, right, site);
}

// This priority runs after the program's own destructors.
__attribute__((destructor(101))) static void write_trace(void) {
  static char trace[kMostTracedLines + kMostTracedBlocks + sizeof(struct TraceFooter) +
                    kMostComparisonsInATrace * sizeof(struct TracedComparison)];
  struct TraceFooter footer = {refute_counts.lines, refute_counts.blocks, 0, kTraceMark};
  char* end = mempcpy(trace, refute_lines, footer.lines);
  for (uint32_t i = 0; i < footer.blocks; ++i) *end++ = (char)count_bucket(refute_hits[i]);
  for (uint32_t i = 0; i < refute_counts.comparisons; ++i) {
    if (!sites[i].has_run || footer.comparisons == kMostComparisonsInATrace) continue;
    sites[i].seen.site = (uint16_t)i;
    sites[i].seen.most_bits = (uint8_t)(63 - __builtin_clzll(sites[i].all_bits << 1 | 1));
    end = mempcpy(end, &sites[i].seen, sizeof sites[i].seen);
    ++footer.comparisons;
  }
  end = mempcpy(end, &footer, sizeof footer);
  if (write(STDERR_FILENO, trace, (size_t)(end - trace)) < 0) return;  // The program closed it.
}
