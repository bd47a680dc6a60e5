#include "driver/problem/package/constants.h"

#include <algorithm>

namespace refute {

Constants::Constants(const Settings& problem_yaml) {
  for (const std::string& name : problem_yaml.keys("constants")) {
    const std::string key = "constants/" + name;
    const std::vector<std::string> variants = problem_yaml.keys(key);
    values_["{{" + name + "}}"] = values_["{{" + name + ".value}}"] =
        problem_yaml.text(variants.empty() ? key : key + "/value");
    for (const std::string& variant : variants) {
      values_["{{" + name + "." + variant + "}}"] = problem_yaml.text(key + "/" + variant);
    }
  }
}

std::string Constants::filled_in(std::string text) const {
  for (std::size_t at = 0; (at = text.find("{{", at)) != std::string::npos; ++at) {
    const auto constant = std::ranges::find_if(values_, [&](const auto& entry) {
      return std::string_view(text).substr(at).starts_with(entry.first);
    });
    if (constant == values_.end()) continue;
    text.replace(at, constant->first.size(), constant->second);
    at += constant->second.size() - 1;
  }
  return text;
}

}  // namespace refute
