#include "gen/format/analysis.h"

namespace refute::format {
namespace {

class LineEnds {
 public:
  explicit LineEnds(Model& model) : model_(model) {}

  void visit(Steps& steps, bool in_array) {
    for (std::size_t i = 0; i < steps.size(); ++i) {
      Step& step = steps[i];
      if (!is_reading(step)) continue;
      if (step.action == Action::line_end) {
        open_array_ = nullptr;
        line_is_taken_ = line_has_word_ = false;
        continue;
      }
      if (file_is_taken_) refuse(step.origin.place, "nothing can be read after `until end`");
      if (line_is_taken_)
        refuse(step.origin.place, "nothing can follow letters that include a space");
      const bool is_closed = i + 1 < steps.size() && steps[i + 1].action == Action::fixed;
      if (step.action == Action::loop) visit_loop(step, in_array, is_closed);
      if (step.action == Action::value || step.action == Action::fixed) visit_word(step, in_array);
      if (step.action != Action::choice) continue;
      for (Steps& body : step.bodies) visit(body, false);
    }
  }

 private:
  bool may_be_empty(const Amount& amount) const { return amount.low.range(model_.ranges).low < 1; }

  void visit_word(const Step& step, bool in_array) {
    bool is_sure = true;
    if (step.action == Action::value && model_.variables[step.id].type == Type::word) {
      const Variable& word = model_.variables[step.id];
      is_sure = !may_be_empty(word.bounds);
      line_is_taken_ = word.takes_rest_of_line();
      if (!is_sure && (!word.bounds.exact || open_array_ != nullptr)) {
        refuse(step.origin.place, "expected a length of at least 1: an empty word cannot be seen");
      }
      if (line_is_taken_ && (in_array || open_array_ != nullptr)) {
        refuse(step.origin.place, "letters that include a space cannot share a line with an array");
      }
    }
    if (open_array_ != nullptr && !step.joins_previous) ++open_array_->words_after;
    line_has_word_ |= is_sure && !in_array;
  }

  void visit_loop(Step& step, bool in_array, bool is_closed_by_word) {
    Loop& loop = step.loop;
    const bool is_open = loop.ending == Ending::end_of_line;
    if (open_array_ != nullptr || (is_open && in_array)) {
      refuse(step.origin.place, "expected an exact count: only a line's last array can do without");
    }
    if (is_open && !line_has_word_ && may_be_empty(loop.rounds) && !is_closed_by_word) {
      refuse(step.origin.place, "expected a count of at least 1: an empty line cannot be seen");
    }
    if (loop.ending == Ending::end_of_file && depth_ > 0) {
      refuse(step.origin.place, "`until end` cannot stand inside a repeat");
    }
    ++depth_;
    visit(step.bodies[0], !step.holds_lines());
    --depth_;
    if (is_open) open_array_ = &loop;
    file_is_taken_ = loop.ending == Ending::end_of_file;
  }

  Model& model_;
  Loop* open_array_ = nullptr;
  std::size_t depth_ = 0;
  bool line_has_word_ = false;
  bool line_is_taken_ = false;
  bool file_is_taken_ = false;
};

}  // namespace

void resolve_line_ends(Model& model) { LineEnds(model).visit(model.steps, false); }

}  // namespace refute::format
