// What an instrumented program writes at the end of its standard error when it exits. This header
// is C as well as C++.
//
// A trace is a byte for each source line, a byte for each basic block, a TracedComparison for each
// comparison that ran, and a TraceFooter. It must fit into the end of standard error that is kept.
#pragma once

#include <stdint.h>

enum {
  kMostTracedLines = 4000,
  kMostTracedBlocks = 4000,
  kMostTracedComparisons = 2000,
  kMostComparisonsInATrace = 300,
  kTraceMark = 0x7f1c03e5,
};

enum { kLineWithoutCode, kLineNotRun, kLineRun };

// What happened at one comparison of two integers, over the whole run.
struct TracedComparison {
  int64_t left;  // the closest two operands that were not equal
  int64_t right;
  uint16_t site;
  uint16_t times_equal;
  uint8_t fewest_different_bits;  // of operands that were not equal; 0 if they always were
  uint8_t most_bits;              // of any operand's absolute value
  uint8_t orders;                 // 1 if the left was ever smaller, plus 2 if it was ever larger
};

struct TraceFooter {
  uint32_t lines;
  uint32_t blocks;
  uint32_t comparisons;
  uint32_t mark;
};

// How often something happened, roughly: 0, 1, 2, 3, 4, 5 to 6, 7 to 8, 9 to 12, and so on.
static inline uint8_t count_bucket(uint32_t count) {
  if (count <= 4) return (uint8_t)count;
  const int bits = 32 - __builtin_clz(count - 1);
  return (uint8_t)(2 * bits - 1 + (((count - 1) >> (bits - 2)) & 1));
}
