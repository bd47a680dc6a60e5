// Reads an input by a format.
#pragma once

#include <optional>
#include <string_view>

#include "gen/format/constraint_state.h"
#include "gen/format/model.h"

namespace refute::format {

// The reader tells a Listener what it reads, in order.
class Listener {
 public:
  virtual ~Listener() = default;
  virtual void value(const Step&, std::string_view /*text*/, const ConstraintState&) {}
  virtual void fixed(const Step&, std::string_view /*word*/) {}
  virtual void line_end() {}
  virtual void start_loop(const Loop&, const ConstraintState&) {}
  virtual void end_round() {}
  virtual void end_loop() {}
};

// The first rule that the input breaks.
std::optional<InputError> read_input(const Model& model, std::string_view input,
                                     Listener& listener);

}  // namespace refute::format
