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
  kFewPages = 256,       // restoring this many is cheap enough to go on with for ever
  kLeastPatience = 4,
  kMostPatience = 4096,
  kCalmLooks = 32,
  kJobsPerLook = 32,
  kShortJobMicroseconds = 40,
};

// Lives outside the saved memory, as does the stack that the code between jobs runs on.
struct Resident {
  _Alignas(16) char stack[64 << 10];
  jmp_buf start;
  struct Pages* pages;
  void* heap_end;
  struct rusage usage;  // at the last look
  uint64_t cpu_used;    // when the job began
  uint64_t began;
  unsigned calm_looks;
  unsigned jobs_unlooked;
  size_t written_pages;
  unsigned jobs_with_many_pages;
  unsigned jobs;
  int exit_code;
  struct Capture capture;
};

static struct Resident* resident;
struct Capture* snapshot_capture;

// The supervisor runs an unfinished job again in an ordinary process.
static _Noreturn void leave(void) {
  for (;;) syscall(SYS_exit_group, 0);
}

#ifdef __x86_64__
static _Noreturn void call_on_own_stack(void (*function)(void)) {
  __asm__ volatile("mov %0, %%rsp; call *%1"
                   :
                   : "r"(resident->stack + sizeof resident->stack), "r"(function)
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
  if (channel_begin_job(&resident->capture)->input_pipe.size > 0) leave();
  reset_floating_point();
  clock_microseconds_before = resident->cpu_used;
  resident->began = microseconds_on(CLOCK_MONOTONIC);
  _longjmp(resident->start, 1);
}

static void take_snapshot(void) {
  pages_save(resident->pages);
  if (!guard_system_calls()) leave();
  getrusage(RUSAGE_SELF, &resident->usage);
  resident->cpu_used = microseconds_used(&resident->usage);
  begin_job();
}

// Every page ever written is restored after every job, so one large job would slow all that follow.
// A resident with many pages therefore retires. If its successor needs as many at once, the program
// always does, and retiring is put off for longer.
static bool should_retire(void) {
  if (++resident->jobs == 1) {
    const bool as_many = 2 * resident->written_pages > shared->pages_at_retirement;
    const uint32_t longer = shared->patience < kMostPatience ? 4 * shared->patience : kMostPatience;
    shared->patience = as_many && longer > 0 ? longer : kLeastPatience;
    shared->pages_at_retirement = (uint32_t)resident->written_pages;
  }
  const bool has_jumped = resident->written_pages > 2 * shared->pages_at_retirement + kFewPages;
  if (has_jumped) shared->patience = kLeastPatience;
  if (resident->written_pages <= kFewPages || ++resident->jobs_with_many_pages < shared->patience) {
    return false;
  }
  shared->pages_at_retirement = (uint32_t)resident->written_pages;
  return true;
}

static long page_faults(const struct rusage* usage) { return usage->ru_minflt + usage->ru_majflt; }

// A page fault may mean a written page that is not being restored yet. Asking for the count of
// faults costs as much as a small job, so after a calm spell it is asked only now and then. The
// jobs in between are unproven until the next look, and are run again if that finds a fault.
static void look_for_new_pages(struct rusage* usage) {
  if (page_faults(usage) == page_faults(&resident->usage)) {
    STORE(shared->unproven, 0);
    ++resident->calm_looks;
  } else {
    channel_rewind();
    resident->calm_looks = 0;
    resident->written_pages = pages_find_written(resident->pages);
    getrusage(RUSAGE_SELF, usage);
  }
  resident->usage = *usage;
  resident->cpu_used = microseconds_used(usage);
  resident->jobs_unlooked = 0;
}

static void finish_job(void) {
  clock_seed = 0;
  uint64_t used = microseconds_on(CLOCK_MONOTONIC) - resident->began;
  void* const heap_end = sbrk(0);
  if (heap_end < resident->heap_end) leave();
  const bool can_wait = resident->calm_looks >= kCalmLooks && used < kShortJobMicroseconds &&
                        heap_end == resident->heap_end && ++resident->jobs_unlooked < kJobsPerLook;
  struct rusage usage = resident->usage;
  if (!can_wait) {
    getrusage(RUSAGE_SELF, &usage);
    if ((uint64_t)usage.ru_maxrss > shared->limit_kilobytes) leave();
    const uint64_t since_look = microseconds_used(&usage) - microseconds_used(&resident->usage);
    if (since_look < used) used = since_look;
  }
  channel_finish_job(&resident->capture,
                     (struct SharedResult){.code = resident->exit_code & 0xff,
                                           .microseconds = used,
                                           .elapsed_microseconds = used,
                                           .kilobytes = (uint32_t)usage.ru_maxrss,
                                           .by_resident = 1});

  if (heap_end != resident->heap_end) syscall(SYS_brk, resident->heap_end);
  if (can_wait && !channel_batch_is_over()) {
    if (shared->unproven == 0) STORE(shared->unproven, shared->done);
    resident->cpu_used += used;
  } else {
    if (can_wait) getrusage(RUSAGE_SELF, &usage);
    look_for_new_pages(&usage);
    if (should_retire()) leave();
  }
  pages_restore(resident->pages);
  begin_job();
}

// Only the brk heap can be put back, so malloc must neither map nor trim.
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
  resident = reserve(sizeof *resident);
  resident->pages = pages;
  resident->heap_end = sbrk(0);
  snapshot_capture = &resident->capture;
  if (_setjmp(resident->start) == 0) call_on_own_stack(take_snapshot);
}

void snapshot_exit(int exit_code) {
  resident->exit_code = exit_code;
  call_on_own_stack(finish_job);
}
