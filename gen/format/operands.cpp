#include "gen/format/operands.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>

#include "gen/format/scope.h"

namespace refute::format {
namespace {

using Names = std::set<std::string_view>;

bool is_graph_line(const Syntax& syntax) {
  return syntax.part == Part::line &&
         (syntax[0].part == Part::tree || syntax[0].part == Part::graph);
}

bool is_loop(const Syntax& syntax) {
  return syntax.part == Part::array || syntax.part == Part::repeat || is_graph_line(syntax);
}

void find_read(const Syntax& syntax, bool enters_loops, Names& names, Names& tags) {
  if (syntax.part == Part::value) names.insert(syntax[0].text);
  if (is_graph_line(syntax)) names.insert({"u", "v"});
  if (syntax.part == Part::line && is_tag(syntax[0])) tags.insert(unquoted(syntax[0]));
  for (const Syntax& child : syntax.children) {
    if (enters_loops || !is_loop(child)) find_read(child, enters_loops, names, tags);
  }
}

void find_operands(const Syntax& syntax, Clauses& operands) {
  const Part part = syntax.part;
  if (part == Part::summary || part == Part::value_count || part == Part::name ||
      (part == Part::length && syntax[0].part == Part::name)) {
    return operands.push_back(&syntax);
  }
  if (part == Part::sum || part == Part::count)
    return find_operands(syntax.children.back(), operands);
  const bool starts_with_label =
      part == Part::value || part == Part::call || part == Part::subscript;
  for (const Syntax& child : std::span(syntax.children).subspan(starts_with_label ? 1 : 0)) {
    const bool is_property =
        child.part == Part::name && (part == Part::line || part == Part::repeat);
    if (!is_property) find_operands(child, operands);
  }
  if (part == Part::subscript) operands.push_back(&syntax);
}

}  // namespace

bool is_tag(const Syntax& syntax) {
  return syntax.part == Part::number || syntax.part == Part::quoted;
}

std::string_view subject_of(const Syntax& summary) {
  const Syntax& subject = summary[1];
  return is_tag(subject) ? unquoted(subject) : (subject.size() == 0 ? subject : subject[0]).text;
}

ReadNames::ReadNames(const Clauses& clauses, bool enters_loops) {
  for (const Syntax* clause : clauses) find_read(*clause, enters_loops, names, tags);
}

Clauses operands_in(const Clauses& clauses) {
  Clauses operands;
  for (const Syntax* clause : clauses) find_operands(*clause, operands);
  return operands;
}

std::vector<Clauses> summaries_in_limits(const Syntax& block) {
  std::vector<Clauses> due(block.size() + 1);
  std::map<std::string_view, std::size_t> known_from;  // the line after the last that reads it
  for (std::size_t line = 0; line < block.size(); ++line) {
    const ReadNames read({&block[line]}, true);
    for (const std::string_view name : read.names) known_from[name] = line + 1;
    for (const std::string_view tag : read.tags) known_from[tag] = line + 1;
    for (const Syntax& clause : block[line].children) {
      if (clause.part != Part::sum && clause.part != Part::count) continue;
      for (const Syntax* operand : operands_in({&clause})) {
        if (operand->part == Part::summary)
          due[known_from[subject_of(*operand)]].push_back(operand);
      }
    }
  }
  return due;
}

const Syntax& name_in(const Syntax& operand) {
  return operand.part == Part::length || operand.part == Part::value_count ? operand[0] : operand;
}

bool names_an_element(const Syntax& rule, const Syntax& array) {
  const ReadNames read({&array}, false);
  return std::ranges::any_of(operands_in({&rule}), [&](const Syntax* operand) {
    return operand->text == "position" || read.names.contains(name_in(*operand).text);
  });
}

void refuse_summary_of(const Syntax& array, const Syntax& rule_on_elements) {
  const ReadNames read({&array}, false);
  for (const Syntax* use : operands_in({&rule_on_elements})) {
    if (use->part != Part::summary || (*use)[0].text == "last" || !read.has_subject_of(*use))
      continue;
    refuse(
        use->place,
        fmt::format("a rule on each element cannot use {} of the whole array. Use the largest or "
                    "the smallest element, as in `2*(max a) <= (sum a)`. If you mean the "
                    "earlier elements, put the rule inside brackets: `n of (a in 1..9, ...)`",
                    cite(use->text)));
  }
}

}  // namespace refute::format
