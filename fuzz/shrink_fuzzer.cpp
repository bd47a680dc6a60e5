// Runs the shrinker on any text, with every outliner that fits, against a solution that fails at
// random.
#include <set>
#include <string>

#include "fuzz/target.h"
#include "gen/builtin/outliners.h"
#include "gen/infer/infer.h"
#include "gen/random.h"
#include "gen/shrink/shrink.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace refute;
  using fuzz::require;
  constexpr int kMostChecks = 200;  // of should_stop; short runs leave time for more inputs
  const std::string start(fuzz::as_text(data, size));
  const auto fails = [&](const std::string& input) {
    return scramble(std::hash<std::string>{}(input) + size) % (2 + size % 7 * size % 50) == 0;
  };

  ShrinkTask task{.starts = {start}, .seed = size};
  task.outliners = learn_structure(task.starts).outliners;
  task.outliners.insert(task.outliners.begin(), {outline_heater, outline_cheese});
  std::set<std::string> tried = {start};
  task.try_inputs = [&](std::span<const std::string> candidates) {
    require(!candidates.empty(), "a batch is not empty");
    std::vector<Trial> trials;
    for (const std::string& candidate : candidates.first((candidates.size() + 1) / 2)) {
      require(tried.insert(candidate).second, "nothing is tried twice");
      trials.push_back(fails(candidate) ? Trial::fails : Trial::passes);
    }
    return trials;
  };
  int checks = 0;
  task.should_stop = [&] { return ++checks > kMostChecks; };
  std::string best = start;
  task.on_smaller = [&](std::string_view, const std::string& input) {
    require(tried.contains(input) && fails(input), "each step was seen to fail");
    require(is_smaller(input, best) && !is_smaller(best, input), "each step is smaller");
    best = input;
  };

  const Shrunk shrunk = shrink(task);
  require(shrunk.input == best, "the result is the last step");
  require(shrunk.tries + 1 == tried.size(), "every try is counted");
  return 0;
}
