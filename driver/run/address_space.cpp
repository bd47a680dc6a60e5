#include "driver/run/address_space.h"

#include <elf.h>

#include <cstring>
#include <fstream>

namespace refute {

std::uint64_t static_bytes_of(const std::string& executable) {
  std::ifstream file(executable, std::ios::binary);
  const auto read = [&](auto& record) {
    return !file.read(reinterpret_cast<char*>(&record), sizeof record).fail();
  };
  Elf64_Ehdr header = {};
  if (!read(header) || std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
      header.e_ident[EI_CLASS] != ELFCLASS64) {
    return 0;
  }
  file.seekg(static_cast<std::streamoff>(header.e_phoff));
  std::uint64_t bytes = 0;
  for (Elf64_Phdr segment = {}; header.e_phnum-- > 0 && read(segment);) {
    if (segment.p_type == PT_LOAD) bytes += segment.p_memsz;
  }
  return bytes;
}

}  // namespace refute
