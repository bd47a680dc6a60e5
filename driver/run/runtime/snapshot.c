#include "driver/run/runtime/snapshot.h"

#include <limits.h>
#include <malloc.h>
#include <setjmp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "driver/run/runtime/clock.h"
#include "driver/run/runtime/guard.h"
#include "driver/run/runtime/pages.h"

enum {
  kHeapAhead = 8 << 20,  // a job that stays within this never calls brk
  kFewPages = 256,       // restoring this many pages is always fast enough
  kMinRestartDelay = 4,
  kMaxRestartDelay = 4096,
  kFaultlessChecks = 32,
  kJobsPerCheck = 32,
  kShortJobMicroseconds = 40,
};

// This is outside the saved memory, so it keeps its values from one job to the next.
struct SnapshotState {
  _Alignas(16) char stack[64 << 10];
  jmp_buf start;
  struct Pages* pages;
  void* heap_end;
  struct rusage usage;  // at the last check for page faults
  uint64_t cpu_used;    // when the job began
  uint64_t began;
  unsigned faultless_checks;
  unsigned unchecked_jobs;
  size_t written_pages;
  unsigned jobs_with_many_pages;
  unsigned jobs;
  int exit_code;
  struct Capture capture;
};

static struct SnapshotState* state;
struct Capture* snapshot_capture;

// The supervisor runs an unfinished job again in an ordinary process.
static _Noreturn void leave(void) {
  for (;;) syscall(SYS_exit_group, 0);
}

#ifdef __x86_64__
static _Noreturn void call_on_own_stack(void (*function)(void)) {
  __asm__ volatile("mov %0, %%rsp; call *%1"
                   :
                   : "r"(state->stack + sizeof state->stack), "r"(function)
                   : "memory");
  __builtin_unreachable();
}

static void reset_floating_point(void) {
  static const unsigned kDefaultMode = 0x1f80;
  __asm__ volatile("fninit; ldmxcsr %0" : : "m"(kDefaultMode));
}
#else
static _Noreturn void call_on_own_stack(void (*function)(void)) {
  (void)function;
  leave();
}

static void reset_floating_point(void) {}
#endif

static _Noreturn void begin_job(void) {
  if (needs_fresh_process(channel_begin_job(&state->capture))) leave();
  reset_floating_point();
  clock_microseconds_before = state->cpu_used;
  state->began = microseconds_on(CLOCK_MONOTONIC);
  _longjmp(state->start, 1);
}

static void take_snapshot(void) {
  pages_save(state->pages);
  if (!guard_system_calls()) leave();
  getrusage(RUSAGE_SELF, &state->usage);
  state->cpu_used = microseconds_used(&state->usage);
  begin_job();
}

// Every page that was ever written is restored after every job, so one large job would slow all
// later ones. A process with many written pages therefore exits, and a new one replaces it. If the
// new one needs as many pages at once, the program always needs them, so it waits longer to exit.
static bool should_restart(void) {
  if (++state->jobs == 1) {
    const bool as_many = 2 * state->written_pages > shared->pages_at_restart;
    const uint32_t longer =
        shared->restart_delay < kMaxRestartDelay ? 4 * shared->restart_delay : kMaxRestartDelay;
    shared->restart_delay = as_many && longer > 0 ? longer : kMinRestartDelay;
    shared->pages_at_restart = (uint32_t)state->written_pages;
  }
  const bool has_jumped = state->written_pages > 2 * shared->pages_at_restart + kFewPages;
  if (has_jumped) shared->restart_delay = kMinRestartDelay;
  if (state->written_pages <= kFewPages || ++state->jobs_with_many_pages < shared->restart_delay) {
    return false;
  }
  shared->pages_at_restart = (uint32_t)state->written_pages;
  return true;
}

static long page_faults(const struct rusage* usage) { return usage->ru_minflt + usage->ru_majflt; }

// A page fault may mean that the job wrote a page that we do not restore yet. Reading the number of
// faults takes as long as a small job, so after many checks with no fault we check less often. The
// jobs in between are unproven until the next check, and run again if that check finds a fault.
static void check_for_new_pages(struct rusage* usage) {
  if (page_faults(usage) == page_faults(&state->usage)) {
    STORE(shared->unproven, 0);
    ++state->faultless_checks;
  } else {
    channel_rewind();
    state->faultless_checks = 0;
    state->written_pages = pages_find_written(state->pages);
    getrusage(RUSAGE_SELF, usage);
  }
  state->usage = *usage;
  state->cpu_used = microseconds_used(usage);
  state->unchecked_jobs = 0;
}

static void finish_job(void) {
  clock_seed = 0;
  uint64_t used = microseconds_on(CLOCK_MONOTONIC) - state->began;
  void* const heap_end = sbrk(0);
  if (heap_end < state->heap_end) leave();
  // The heap follows the code and the globals, so its end tells the address space in use.
  const uint64_t address_limit = shared->setup.address_bytes;
  if (address_limit != 0 && (uintptr_t)heap_end > address_limit) leave();
  const bool can_wait = state->faultless_checks >= kFaultlessChecks &&
                        used < kShortJobMicroseconds && heap_end == state->heap_end &&
                        ++state->unchecked_jobs < kJobsPerCheck;
  struct rusage usage = state->usage;
  if (!can_wait) {
    getrusage(RUSAGE_SELF, &usage);
    if ((uint64_t)usage.ru_maxrss > shared->limit_kilobytes) leave();
    const uint64_t since_check = microseconds_used(&usage) - microseconds_used(&state->usage);
    if (since_check < used) used = since_check;
  }
  channel_finish_job(&state->capture, (struct SharedResult){.code = state->exit_code & 0xff,
                                                            .microseconds = used,
                                                            .elapsed_microseconds = used,
                                                            .kilobytes = (uint32_t)usage.ru_maxrss,
                                                            .by_long_lived = 1});

  if (heap_end != state->heap_end) syscall(SYS_brk, state->heap_end);
  if (can_wait && !channel_batch_is_over()) {
    if (shared->unproven == 0) STORE(shared->unproven, shared->done);
    state->cpu_used += used;
  } else {
    if (can_wait) getrusage(RUSAGE_SELF, &usage);
    check_for_new_pages(&usage);
    if (should_restart()) leave();
  }
  pages_restore(state->pages);
  begin_job();
}

// Only the brk heap can be restored, so malloc must not use mmap or give memory back.
static void confine_heap(void) {
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
  void* volatile ahead = malloc(kHeapAhead);
  free(ahead);
}

void snapshot_serve(void) {
  prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);  // a huge page would be restored whole
  confine_heap();
  struct Pages* pages = pages_list();
  if (pages == NULL) leave();
  state = reserve(sizeof *state);
  state->pages = pages;
  state->heap_end = sbrk(0);
  snapshot_capture = &state->capture;
  if (_setjmp(state->start) == 0) call_on_own_stack(take_snapshot);
}

void snapshot_exit(int exit_code) {
  state->exit_code = exit_code;
  call_on_own_stack(finish_job);
}
