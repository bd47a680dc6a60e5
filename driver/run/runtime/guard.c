#include "driver/run/runtime/guard.h"

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "driver/run/runtime/pages.h"
#include "driver/run/runtime/protocol.h"

// Written out rather than made by libseccomp, which would have to be linked into every program.
#define LOOK_AT(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define UNLESS_IT_IS(value, skipped) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, skipped)
#define PASS BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
#define TRAP BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP)
#define ALLOW(call) UNLESS_IT_IS(call, 1), PASS
#define ALLOW_ON(call, descriptor) \
  UNLESS_IT_IS(call, 4), LOOK_AT(args[0]), UNLESS_IT_IS(descriptor, 1), PASS, TRAP

bool guard_system_calls(void) {
  struct sock_filter rules[] = {
      LOOK_AT(arch),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AUDIT_ARCH_X86_64, 1, 0),
      TRAP,
      LOOK_AT(nr),
      // The runtime makes these calls.
      ALLOW(SYS_getrusage),
      ALLOW(SYS_msync),
      ALLOW(SYS_exit_group),
      ALLOW_ON(SYS_read, kControlFd),
      ALLOW_ON(SYS_sendto, kControlFd),
      ALLOW_ON(SYS_pread64, kPagemapFd),
      // The program may make these: brk is undone after the job, and the others change nothing.
      ALLOW(SYS_brk),
      ALLOW(SYS_clock_gettime),
      ALLOW(SYS_getrandom),
      ALLOW(SYS_futex),    // pthread_once wakes waiters that are not there
      ALLOW(SYS_sysinfo),  // qsort asks how much memory there is
      TRAP,
  };
  const struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter) ==
             0;
}
