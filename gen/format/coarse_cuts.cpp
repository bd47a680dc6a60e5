// An outline takes over 100 bytes for each token. So a huge input is first cut while it is read.
#include <array>
#include <set>

#include "gen/format/format.h"
#include "gen/format/plain_text.h"

namespace refute::format {
namespace {

// Deletes one of `pieces` equal pieces of everything that one count controls.
struct CoarseCut {
  VariableId count;
  std::int64_t piece;
  std::int64_t pieces;
};

// What decides an amount: an earlier count or, if it is not exact, the loop or the word itself.
std::optional<VariableId> count_of(const Amount& amount, VariableId own) {
  if (!amount.exact) return own;
  const std::optional<Linear> count = amount.low.linear();
  return count && count->scale == 1 ? std::optional(count->variable) : std::nullopt;
}

class CuttingCopier : public Copier {
 public:
  CuttingCopier(const Model& model, CoarseCut cut) : model_(model), cut_(cut) {}

  void value(const Step& step, std::string_view word, const ConstraintState& state) override {
    const Variable& variable = model_.variables[step.id];
    const std::int64_t number = state.values[step.id];
    if (step.id == cut_.count) deleted_ = number / cut_.pieces;
    std::string changed;
    if (variable.type == Type::word && count_of(variable.bounds, step.id) == cut_.count) {
      word = changed.assign(word).erase(first_deleted(number), deleted_);
    } else if (step.id == cut_.count) {
      word = changed = std::to_string(number - deleted_);
    } else if (variable.index_of == cut_.count) {
      const Interval range = state.evaluate(variable.bounds);
      const Wide places = std::max<Wide>(range.high - range.low + 1 - deleted_, 1);
      word = changed = std::to_string(narrow(range.low + (number - range.low) % places));
    }
    Copier::value(step, word, state);
  }

  void start_loop(const Loop& loop, const ConstraintState& state) override {
    loops_.push_back({&loop, narrow(state.evaluate(loop.rounds.low)), 0, text.size()});
    if (loop.position == cut_.count) marks_ = {text.size()};
  }

  void end_round() override {
    constexpr std::size_t kBytesBetweenMarks = 4096;
    auto& [loop, rounds, round, start] = loops_.back();
    if (loop->position == cut_.count) {
      if (text.size() >= marks_.back() + kBytesBetweenMarks) marks_.push_back(text.size());
    } else if (count_of(loop->rounds, loop->position) == cut_.count) {
      const std::int64_t place = round++ - first_deleted(rounds);
      if (place >= 0 && place < deleted_) text.resize(start);
      start = text.size();
    }
  }

  // Without a count, the number of rounds is known only now.
  void end_loop() override {
    if (loops_.back().loop->position == cut_.count) {
      const std::int64_t blocks = std::ssize(marks_) - 1;
      const std::size_t from = marks_[blocks * cut_.piece / cut_.pieces];
      text.erase(from, marks_[blocks * (cut_.piece + 1) / cut_.pieces] - from);
    }
    loops_.pop_back();
  }

 private:
  struct OpenLoop {
    const Loop* loop;
    std::int64_t rounds;
    std::int64_t round;
    std::size_t start;  // of the round, in `text`
  };

  std::int64_t first_deleted(std::int64_t size) const {
    return narrow(std::max<Wide>(size - deleted_, 0) * cut_.piece / (cut_.pieces - 1));
  }

  const Model& model_;
  CoarseCut cut_;
  std::int64_t deleted_ = 0;
  std::vector<OpenLoop> loops_;
  std::vector<std::size_t> marks_;  // where some of the rounds end
};

void find_counts(const Model& model, const Steps& steps, std::set<VariableId>& counts) {
  for (const Step& step : steps) {
    std::optional<VariableId> count;
    if (step.action == Action::loop) count = count_of(step.loop.rounds, step.loop.position);
    if (step.action == Action::value && model.variables[step.id].type == Type::word) {
      count = count_of(model.variables[step.id].bounds, step.id);
    }
    if (count) counts.insert(*count);
    for (const Steps& body : step.bodies) find_counts(model, body, counts);
  }
}

std::vector<CoarseCut> list_cuts(const Model& model) {
  std::set<VariableId> counts;
  find_counts(model, model.steps, counts);
  std::vector<CoarseCut> cuts;
  for (const std::int64_t pieces : std::array{2, 4, 8}) {
    for (const VariableId count : counts) {
      for (std::int64_t piece = pieces; piece-- > 0;) cuts.push_back({count, piece, pieces});
    }
  }
  return cuts;
}

}  // namespace
}  // namespace refute::format

std::optional<std::string> refute::Format::cut_coarsely(std::string_view input,
                                                        std::size_t number) const {
  const std::vector<format::CoarseCut> cuts = format::list_cuts(*model_);
  if (number >= cuts.size()) return std::nullopt;
  format::CuttingCopier copier(*model_, cuts[number]);
  if (format::read_input(*model_, input, copier)) return std::nullopt;
  return std::move(copier.text);
}
