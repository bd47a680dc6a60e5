// The heater solver against its naive twin: every temperature after every round, and the answer.
#include "brute/heater.h"
#include "fuzz/mutators.h"
#include "solvers/heater_solver.h"

using namespace refute;
using namespace refute::fuzz;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto parsed = heater::parse(as_text(data, size));
  const auto* room = std::get_if<heater::Room>(&parsed);
  if (room == nullptr) return -1;  // keeps it out of the corpus

  heater::Simulation simulation(*room);
  brute::Heater twin(as_text(data, size));
  const int rounds = twin.solve([&](int, brute::Heater::Step step) {
    if (step != brute::Heater::Step::cooling) return;
    simulation.play_round();
    const std::uint16_t* temperatures = simulation.temperatures().data();
    for (const std::vector<int>& row : twin.temperature) {
      require(std::equal(row.begin(), row.end(), temperatures), "temperatures equal the twin's");
      temperatures += row.size();
    }
  });
  require(heater::solve(*room) == rounds, "the answer equals the twin's");
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  Random random(seed);
  return copy_to_fuzzer(mutate_heater(random, as_text(data, size)), data, max_size);
}
