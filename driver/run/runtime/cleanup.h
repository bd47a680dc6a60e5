// Removes the processes and files that a program left.
#pragma once

// Kills and reaps every descendant. The caller must be a subreaper, so that orphans come to it.
void kill_descendants(void);

// Removes everything inside a folder, following no link.
void empty_folder(const char* path);
