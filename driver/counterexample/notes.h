// Sentences that help a reader to find the cause of a failure.
#pragma once

#include "driver/core/failure.h"
#include "driver/core/problem.h"

namespace refute {

// It may run the solution again.
std::vector<std::string> notes_on_cause(const Judging& judging, const Program& solution,
                                        const Failure& failure, const std::stop_token& stop);

// For a fault of the reference on an input that shrinking tried.
std::string note_on_reference(const Error& fault);

}  // namespace refute
