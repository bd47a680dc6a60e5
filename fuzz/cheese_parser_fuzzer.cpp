// The cheese parser against the statement's rules, written out plainly.
#include "fuzz/parser_check.h"
#include "solvers/cheese_input.h"

using namespace refute;
using namespace refute::fuzz;

namespace {

std::size_t find_fault(PlainReader& in) {
  const auto header = in.read({{3, 100}, {3, 100}});
  if (!header) return in.line();
  const int rows = (*header)[0];
  const int columns = (*header)[1];

  int cheese = 0;
  std::size_t first_row = 0;
  for (int x = 1; x <= rows; ++x) {
    const auto row = in.read(std::vector<Range>(columns, {0, x == 1 || x == rows ? 0 : 1}));
    if (!row || row->front() == 1 || row->back() == 1) return in.line();
    for (const int cell : *row) cheese += cell;
    if (x == 1) first_row = in.line();
  }
  if (cheese == 0) return first_row;
  return in.is_finished() ? 0 : in.line();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  check_parser(as_text(data, size), cheese::parse, find_fault);
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  return mutate_near_valid(data, size, max_size, seed, mutate_cheese);
}
