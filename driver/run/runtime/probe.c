#include "driver/run/runtime/probe.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driver/run/runtime/working_folder.h"

enum { kSystemCallStop = SIGTRAP | 0x80, kMostEvents = 10000 };

static int report_file;
static char folder[PATH_MAX];

static void report_event(enum ProbeEvent event, const char* text) {
  static int events;
  if (++events <= kMostEvents) dprintf(report_file, "%c%s\n", event, text);
}

static struct __ptrace_syscall_info stop_of(pid_t thread) {
  struct __ptrace_syscall_info stop = {0};
  ptrace(PTRACE_GET_SYSCALL_INFO, thread, sizeof stop, &stop);
  return stop;
}

static bool read_path(pid_t thread, uint64_t address, char path[PATH_MAX]) {
  snprintf(path, PATH_MAX, "/proc/%d/mem", thread);
  const int memory = open(path, O_RDONLY);
  const ssize_t size = pread(memory, path, PATH_MAX, (off_t)address);
  close(memory);
  return size > 0 && memchr(path, '\0', (size_t)size) != NULL && strchr(path, '\n') == NULL;
}

static void note_open(pid_t thread, uint64_t address, uint64_t flags) {
  char path[PATH_MAX];
  if ((flags & O_DIRECTORY) != 0 || !read_path(thread, address, path)) return;
  const size_t prefix = strlen(folder);
  const bool has_prefix = strncmp(path, folder, prefix) == 0 && path[prefix] == '/';
  const char* name = has_prefix ? path + prefix + 1 : path;
  while (strncmp(name, "./", 2) == 0) name += 2;
  if (name[0] == '/' || strstr(name, "../") != NULL) {
    report_event(kOpenedElsewhere, name);
  } else if (name[0] == '.' || name[0] == '\0') {
    return;  // Runtimes look for hidden files with their settings.
  } else if ((flags & O_CREAT) != 0) {
    make_parent_folders(name);
    report_event(kOpenedToWrite, name);
  } else if (link_to_input(name)) {
    report_event(kOpenedMissing, name);
  }
}

static void note_system_call(pid_t thread) {
  const struct __ptrace_syscall_info stop = stop_of(thread);
  if (stop.op != PTRACE_SYSCALL_INFO_ENTRY) return;
  if (stop.entry.nr == SYS_openat && (int)stop.entry.args[0] == AT_FDCWD) {
    note_open(thread, stop.entry.args[1], stop.entry.args[2]);
  }
#ifdef SYS_open
  if (stop.entry.nr == SYS_open) note_open(thread, stop.entry.args[0], stop.entry.args[1]);
#endif
}

static void follow(pid_t program) {
  uint64_t stack_top = 0;
  int status = 0;
  for (pid_t thread; (thread = waitpid(-1, &status, __WALL)) > 0;) {
    if (!WIFSTOPPED(status)) continue;
    const int event = status >> 16;
    const int signal_number = event != 0 ? 0 : WSTOPSIG(status);
    if (signal_number == kSystemCallStop) note_system_call(thread);
    if (thread == program && event == PTRACE_EVENT_EXEC) {
      stack_top = stop_of(thread).stack_pointer;
      if (stack_top != 0) report_event(kWatched, "");
    }
    if (thread == program && signal_number == SIGSEGV) {
      char depth[32];
      snprintf(depth, sizeof depth, "%llu",
               (unsigned long long)(stack_top - stop_of(thread).stack_pointer));
      report_event(kCrashedAtDepth, depth);
    }
    ptrace(PTRACE_SYSCALL, thread, 0L, signal_number == kSystemCallStop ? 0L : signal_number);
  }
}

// The watcher is the child, so that the supervisor's limits still apply to the program.
void probe_begin(const char* report) {
  const pid_t program = getpid();
  int attached[2];
  if (getcwd(folder, sizeof folder) == NULL || pipe2(attached, O_CLOEXEC) != 0) return;
  prctl(PR_SET_PTRACER, program);  // Where Yama is on, this lets its own child watch it.
  if (fork() == 0) {
    report_file = open(report, O_WRONLY | O_APPEND);
    ptrace(PTRACE_SEIZE, program, 0L,
           (long)(PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACEEXEC | PTRACE_O_TRACECLONE |
                  PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK));
    close(attached[1]);
    follow(program);
    _exit(0);
  }
  close(attached[1]);
  for (char byte; read(attached[0], &byte, 1) > 0;) continue;
}
