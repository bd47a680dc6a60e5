// A step of the build: writes the man page and the completion scripts into the current folder.
#include "driver/cli/manual/manual.h"
#include "driver/core/files.h"

int main() {
  refute::write_file("refute.1", refute::man_page());
  refute::write_file("refute.bash", refute::bash_completion());
  refute::write_file("_refute", refute::zsh_completion());
}
