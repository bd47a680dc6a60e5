// Which names a piece of a format reads, and which it uses, before they have a meaning.
#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "gen/format/syntax.h"

namespace refute::format {

using Clauses = std::vector<const Syntax*>;

bool is_tag(const Syntax& syntax);

// What a summary or a lookup is about: a name, or a tag. For `|s|` it is s.
std::string_view subject_of(const Syntax& summary);

// The names and the tags that some clauses read.
struct ReadNames {
  ReadNames(const Clauses& clauses, bool enters_loops);

  bool has_subject_of(const Syntax& summary) const {
    return (is_tag(summary[1]) ? tags : names).contains(subject_of(summary));
  }

  std::set<std::string_view> names;
  std::set<std::string_view> tags;
};

// What arithmetic uses, apart from numbers. A subscript comes after the operands in its brackets.
// What a total adds up is left out.
Clauses operands_in(const Clauses& clauses);

// The limit of a total must be known before its terms, so a summary in it, as in `sum b = (sum a)`,
// is worked out as soon as its array has ended. This gives those that are due before each line.
std::vector<Clauses> summaries_in_limits(const Syntax& block);

const Syntax& name_in(const Syntax& operand);

// Whether a rule that follows an array is about each of its elements.
bool names_an_element(const Syntax& rule, const Syntax& array);

// Such a rule is checked as each element is read, when a summary of the array is not yet whole.
void refuse_summary_of(const Syntax& array, const Syntax& rule_on_elements);

}  // namespace refute::format
