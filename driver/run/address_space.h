#pragma once

#include <cstdint>
#include <string>

namespace refute {

// The address space that an executable takes before it runs: its code and its globals. 0 for a file
// that is not a 64-bit ELF.
std::uint64_t static_bytes_of(const std::string& executable);

}  // namespace refute
