#include "driver/run/runtime/working_folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/run/runtime/cleanup.h"

static size_t copied_prefix;  // nftw passes no argument of ours

// Takes the next name off the front of a list. False at its end.
static bool take_name(const char** list, char name[PATH_MAX]) {
  if (*list == NULL || **list == '\0') return false;
  const size_t length = strcspn(*list, "\n");
  if (length >= PATH_MAX) return false;
  *(char*)mempcpy(name, *list, length) = '\0';
  *list += length + ((*list)[length] == '\n');
  return true;
}

static int copy_entry(const char* path, const struct stat* status, int kind, struct FTW* place) {
  if (place->level == 0) return 0;
  const char* name = path + copied_prefix + strspn(path + copied_prefix, "/");
  if (kind == FTW_D) mkdir(name, 0700);
  if (kind != FTW_F || !S_ISREG(status->st_mode)) return 0;
  unlink(name);
  const int source = open(path, O_RDONLY);
  const int target = open(name, O_WRONLY | O_CREAT | O_EXCL, (status->st_mode & 0777) | 0600);
  ssize_t count = source >= 0 && target >= 0 ? 1 : -1;
  while (count > 0) count = sendfile(target, source, NULL, INT_MAX);
  if (count < 0) channel_fail("cannot copy", path);
  close(source);
  close(target);
  return 0;
}

// They are copies and not links, so that a program cannot change the user's files.
void copy_to_working_folder(const char* folder) {
  copied_prefix = strlen(folder);
  while (copied_prefix > 0 && folder[copied_prefix - 1] == '/') --copied_prefix;
  if (nftw(folder, copy_entry, 8, 0) != 0) channel_fail("cannot copy", folder);
}

void make_parent_folders(const char* name) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s", name);
  for (char* slash = path; (slash = strchr(slash, '/')) != NULL; *slash++ = '/') {
    *slash = '\0';
    mkdir(path, 0700);
  }
}

bool link_to_input(const char* name) {
  char input[32];
  snprintf(input, sizeof input, REFUTE_FILE_PREFIX "%d", kInputFd);
  make_parent_folders(name);
  return symlink(input, name) == 0;
}

void reset_working_folder(void) {
  if (shared->setup.keeps_folder) return;
  empty_folder(getenv("REFUTE_SCRATCH"));
  char name[PATH_MAX];
  for (const char* list = getenv("REFUTE_FOLDERS"); take_name(&list, name);) {
    copy_to_working_folder(name);
  }
  for (const char* list = getenv("REFUTE_INPUT_NAMES"); take_name(&list, name);) {
    if (!link_to_input(name)) channel_fail("cannot make", name);
  }
  if (output_name() != NULL) make_parent_folders(output_name());
  const char* errors = getenv("REFUTE_ERRORS_NAME");
  if (errors != NULL && (unlink(errors), symlink(REFUTE_FILE_PREFIX "2", errors)) != 0) {
    channel_fail("cannot make", errors);
  }
}

bool is_input_name(const char* path) {
  char name[PATH_MAX];
  for (const char* list = getenv("REFUTE_INPUT_NAMES"); take_name(&list, name);) {
    if (strcmp(name, path) == 0) return true;
  }
  return false;
}

const char* output_name(void) { return getenv("REFUTE_OUTPUT_NAME"); }

static bool take_file(const char* name, struct Capture* capture) {
  const int file = open(name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (file < 0) return false;
  const ssize_t size = read(file, capture->output, kMaxOutputBytes + 1);
  close(file);
  unlink(name);
  if (size >= 0) capture->output_size = (size_t)size;
  return size >= 0;
}

// The name may differ from run to run, as when a generator puts its seed there.
static void take_file_like(const char* name, struct Capture* capture) {
  const char* base = basename(name);
  const char* extension = strrchr(base, '.');
  char path[PATH_MAX];
  const int prefix = snprintf(path, sizeof path, "./%.*s", (int)(base - name), name);
  DIR* folder = extension != NULL ? opendir(path) : NULL;
  if (folder == NULL) return;
  for (const struct dirent* entry; (entry = readdir(folder)) != NULL;) {
    const char* ending = strrchr(entry->d_name, '.');
    if (ending == NULL || strcmp(ending, extension) != 0) continue;
    snprintf(path + prefix, sizeof path - (size_t)prefix, "%s", entry->d_name);
    if (take_file(path, capture)) break;
  }
  closedir(folder);
}

void take_output_file(struct Capture* capture) {
  const char* name = output_name();
  // If the input is standard input, a file may be only a log, so standard output comes first.
  if (name == NULL || (capture->output_size > 0 && getenv("REFUTE_INPUT_NAMES") == NULL)) return;
  if (take_file(name, capture) || getenv("REFUTE_NAME_VARIES") == NULL) return;
  if (getenv("REFUTE_FOLDERS") == NULL) take_file_like(name, capture);
}
