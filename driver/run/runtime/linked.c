// The entry points for a program that is linked statically with the runtime: a constructor that
// runs before the program's own, and the linker's --wrap on main and on the clocks.
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "driver/run/runtime/channel.h"
#include "driver/run/runtime/clock.h"
#include "driver/run/runtime/prologue.h"
#include "driver/run/runtime/snapshot.h"
#include "driver/run/runtime/supervisor.h"
#include "driver/run/runtime/text.h"

// std::ios_base::Init's constructor and destructor; null in a program without iostream.
extern void construct_streams(void*) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
extern void destroy_streams(void*) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));
// std::cout, and std::basic_ios<char>::widen for the part of it that its virtual table points to.
extern const ptrdiff_t* standard_output __asm__("_ZSt4cout") __attribute__((weak));
extern char widen(const void*, char) __asm__("_ZNKSt9basic_iosIcSt11char_traitsIcEE5widenEc")
    __attribute__((weak));

int __real_main(int count, char** arguments, char** environment);
int __real_clock_gettime(clockid_t clock, struct timespec* now);

static char streams_owner;

// The last owner flushes cout. Without this, output under sync_with_stdio(false) would be lost.
static void release_streams(void) { destroy_streams(&streams_owner); }

// The first use of a stream fills a table of all characters. See "Virtual Table Layout" in the
// Itanium C++ ABI for the offset.
static void fill_character_table(void) {
  if (&standard_output == NULL || widen == NULL) return;
  widen((const char*)&standard_output + standard_output[-3], ' ');
}

// On a judge, the dynamic loader leaves its data on the stack. A static program would find clean
// zeros there, and pass by luck. These pages are shared with the supervisor, so they cost nothing
// until a job writes them.
__attribute__((noinline)) static void fill_unused_stack(void) {
  char unused[128 << 10];
  memset(unused, 0x47, sizeof unused);
  __asm__ volatile("" : : "r"(unused) : "memory");
}

__attribute__((constructor(101))) static void serve(void) {
  // Setting up iostream costs more than a small job does, so it is done once for all of them.
  if (construct_streams != NULL && destroy_streams != NULL) {
    construct_streams(&streams_owner);
    atexit(release_streams);
    fill_character_table();
  }
  privatize_text();
  channel_open();
  const bool fills_stack = getenv("REFUTE_FILL_STACK") != NULL;
  if (fills_stack) fill_unused_stack();
  if (!kHasSnapshots) channel_note_obstacle("needs an x86-64 machine for snapshots");
  if (supervise(kHasSnapshots) == kLongLivedProcess) {
    prologue_begin();
    if (fills_stack) fill_unused_stack();  // That call has left zeros there.
  } else {
    clock_seed = channel_current_job()->clock_seed;
  }
}

int __wrap_main(int count, char** arguments, char** environment) {
  static char* job_arguments[kMaxArguments + 2];
  prologue_reach_main();
  job_arguments[0] = arguments[0];
  count = append_job_arguments(channel_current_job(), job_arguments, 1);
  return __real_main(count, job_arguments, environment);
}

void before_clock_reading(void) { prologue_end(); }

int real_clock_gettime(clockid_t clock, struct timespec* now) {
  return __real_clock_gettime(clock, now);
}
