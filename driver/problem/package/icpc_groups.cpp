#include "driver/problem/package/icpc_groups.h"

#include "driver/problem/package/listing.h"
#include "driver/problem/package/settings.h"

namespace refute {
namespace {

// `role` is "input" or "output" for a validator, or else "solution".
std::optional<Arguments> arguments_in(const Settings& settings, const std::string& role,
                                      const std::string& validator) {
  std::string key = role == "solution" ? "args" : role + "_validator_args";
  if (!settings.has(key)) key = role + "_validator_flags";
  if (!settings.has(key)) return std::nullopt;
  if (settings.keys(key).empty()) return settings.words(key);
  const std::string stem = fs::path(validator).stem();
  if (settings.has(key + "/flags")) {
    const std::string name = settings.text(key + "/name");
    const bool is_meant = role == "output" || name == validator || name == stem;
    return is_meant ? settings.words(key + "/flags") : Arguments{};
  }
  return settings.words(key + "/" + (settings.has(key + "/" + validator) ? validator : stem));
}

class Groups {
 public:
  Groups(fs::path data, const Constants& constants)
      : data_(std::move(data)), constants_(constants) {}

  Arguments arguments(const fs::path& input, const std::string& role,
                      const std::string& validator) {
    std::vector<fs::path> files{fs::path(input).replace_extension(".yaml")};
    for (fs::path group = input; group != data_ && group.has_relative_path();) {
      group = group.parent_path();
      files.push_back(group / "test_group.yaml");
      files.push_back(group / "testdata.yaml");
    }
    for (const fs::path& file : files) {
      // A test's own file is test data, which gets no constants.
      const auto fill_in = [&](const std::string& text) {
        return &file == &files.front() ? text : constants_.filled_in(text);
      };
      const Settings& settings = read_.try_emplace(file, file, fill_in).first->second;
      if (const auto found = arguments_in(settings, role, validator)) return *found;
    }
    return {};
  }

 private:
  fs::path data_;
  const Constants& constants_;
  std::map<fs::path, Settings> read_;
};

}  // namespace

std::vector<IcpcTest> icpc_tests(const fs::path& package, const Constants& constants,
                                 const std::vector<std::string>& input_validator_names) {
  Groups groups(package / "data", constants);
  std::vector<IcpcTest> tests;
  for (const char* group : {"sample", "secret"}) {
    for (const Sample& sample : samples_under(package / "data" / group)) {
      IcpcTest test{sample, groups.arguments(sample.input_path, "solution", ""),
                    groups.arguments(sample.input_path, "output", "")};
      for (const std::string& name : input_validator_names) {
        test.input_arguments.push_back(groups.arguments(sample.input_path, "input", name));
      }
      tests.push_back(std::move(test));
    }
  }
  return tests;
}

}  // namespace refute
