// Any bytes as refute.conf: they give known flags, or a message that names the file.
#include <algorithm>

#include "driver/cli/config_file.h"
#include "driver/cli/options_table.h"
#include "driver/core/error.h"
#include "fuzz/target.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace refute;
  using fuzz::require;
  try {
    for (const Setting& setting : parse_config(fuzz::as_text(data, size), "refute.conf", "a")) {
      require(std::ranges::count(option_table(), setting.name, &OptionInfo::name) == 1,
              "a setting is a known flag");
      require(!setting.value.empty(), "a setting has a value");
    }
  } catch (const Error& error) {
    require(error.exit_code == kExitUsage, "a broken file gives exit 2");
    require(std::string_view(error.what()).starts_with("refute.conf"), "the message names it");
  }
  return 0;
}
