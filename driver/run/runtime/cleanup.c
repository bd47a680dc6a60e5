#include "driver/run/runtime/cleanup.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driver/run/runtime/watch.h"

// Returns one of the children that it killed, or 0.
static pid_t kill_children(void) {
  DIR* processes = opendir("/proc");
  if (processes == NULL) return 0;
  const pid_t self = getpid();
  pid_t killed = 0;
  for (const struct dirent* entry; (entry = readdir(processes)) != NULL;) {
    const pid_t pid = atoi(entry->d_name);
    if (pid <= 0 || process_status(pid).parent != self) continue;
    kill(-pid, SIGKILL);  // its group, if it leads one
    if (kill(pid, SIGKILL) == 0) killed = pid;
  }
  closedir(processes);
  return killed;
}

void kill_descendants(void) {
  for (;;) {
    const pid_t reaped = waitpid(-1, NULL, WNOHANG | __WALL);
    if (reaped < 0) return;
    if (reaped > 0) continue;
    const pid_t killed = kill_children();
    if (killed == 0) return;
    waitpid(killed, NULL, __WALL);
  }
}

static int remove_entry(const char* path, const struct stat* status, int kind, struct FTW* place) {
  (void)status;
  (void)kind;
  if (place->level > 0) remove(path);
  return 0;
}

// The folder is nearly always empty, and this check is much faster than walking it.
static bool is_empty(const char* path) {
  _Alignas(struct dirent64) char entries[512];
  const int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  const ssize_t size = getdents64(folder, entries, sizeof entries);
  close(folder);
  int count = 0;
  for (ssize_t at = 0; at < size; at += ((const struct dirent64*)(entries + at))->d_reclen) ++count;
  return count <= 2;
}

void empty_folder(const char* path) {
  if (is_empty(path)) return;
  nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
