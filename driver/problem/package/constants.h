// The constants of an ICPC package.
#pragma once

#include <map>
#include <string>

#include "driver/problem/package/settings.h"

namespace refute {

class Constants {
 public:
  explicit Constants(const Settings& problem_yaml);

  // Replaces each sequence such as {{max_n}} with its value. Unknown names stay.
  std::string filled_in(std::string text) const;

 private:
  std::map<std::string, std::string> values_;  // by sequence
};

}  // namespace refute
