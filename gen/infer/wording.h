// A survey, written as a format.
#pragma once

#include <string>

#include "gen/infer/survey.h"

namespace refute::inference {

enum class Fit {
  bare,       // the layout alone
  loose,      // and indexes and graphs, with any sizes and values
  plausible,  // and every rule that held, with sizes down to a few
  seen,       // the same with the sizes that were seen, for a person to read
};

// What follows `in`.
std::string write_domain(const Column& column, const Survey& survey, Fit fit);
// Of a count that no value states.
std::string write_counts(Range seen, Fit fit);

// Names the survey's columns on the way.
std::string write_format(Survey& survey, Fit fit);

}  // namespace refute::inference
