// The folder that a program runs in, and the files there that stand for its input and output.
//
// These variables describe it. A list has one name on each line.
//   REFUTE_FOLDERS      a list of folders whose contents are copied there
//   REFUTE_INPUT_NAMES  a list of files that hold the input
//   REFUTE_OUTPUT_NAME  the file that the program writes its output to
//   REFUTE_NAME_VARIES  if it is set, another file with the same extension will do
//   REFUTE_ERRORS_NAME  a file that stands for standard error
#pragma once

#include <stdbool.h>

#include "driver/run/runtime/channel.h"

// Removes what the last run left, and puts the files above in place.
void reset_working_folder(void);

void copy_to_working_folder(const char* folder);

// Makes the input appear under this name, and makes the folders in the name too.
bool link_to_input(const char* name);

void make_parent_folders(const char* name);

bool is_input_name(const char* path);

// Null if the output is standard output.
const char* output_name(void);

// Moves the output file into `capture`, if the program has one. Of a file that is too long, it
// takes one byte more than the limit.
void take_output_file(struct Capture* capture);
