// The cheese solver against its naive twin: air and cheese in every hour, and the answer.
#include "brute/cheese.h"
#include "fuzz/mutators.h"
#include "solvers/cheese_solver.h"

using namespace refute;
using namespace refute::fuzz;

namespace {

using Cell = brute::Cheese::Cell;

bool marks_exactly(const cheese::Board& board, const brute::Cheese& twin, Cell kind) {
  for (int row = 0; row < twin.rows; ++row) {
    cheese::Bits bits = board[row];
    for (const Cell cell : twin.cells[row]) {
      if ((cell == kind) != ((bits & 1) != 0)) return false;
      bits >>= 1;
    }
  }
  return true;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto parsed = cheese::parse(as_text(data, size));
  const auto* plate = std::get_if<cheese::Plate>(&parsed);
  if (plate == nullptr) return -1;  // keeps it out of the corpus

  cheese::Melting melting(*plate);
  brute::Cheese twin(as_text(data, size));
  const auto [hours, last_cells] = twin.solve([&](int) {
    require(marks_exactly(melting.outside_air(), twin, Cell::outside_air),
            "the air equals the twin's");
    melting.melt_for_an_hour();
    require(marks_exactly(melting.cheese(), twin, Cell::cheese), "the cheese equals the twin's");
  });
  require(cheese::solve(*plate) == cheese::Answer{hours, last_cells},
          "the answer equals the twin's");
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  Random random(seed);
  return copy_to_fuzzer(mutate_cheese(random, as_text(data, size)), data, max_size);
}
