// The man page and the completion scripts, from the table of options.
#pragma once

#include <string>

namespace refute {

std::string man_page();
std::string bash_completion();
std::string zsh_completion();

}  // namespace refute
