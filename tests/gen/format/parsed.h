#pragma once

#include <fstream>
#include <iterator>
#include <stdexcept>

#include "gen/format/format.h"

namespace refute {

inline Format parsed(std::string_view text) {
  const auto result = Format::parse(text);
  if (const auto* error = std::get_if<InputError>(&result)) {
    throw std::runtime_error(error->message + " in\n" + std::string(text));
  }
  return std::get<Format>(result);
}

inline std::string source_file(const std::string& path) {
  std::ifstream file(REFUTE_SOURCE_DIR "/" + path);
  if (!file) throw std::runtime_error("cannot read " + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace refute
