// Shows one failing input, what the programs printed for it, and the facts about it.
#pragma once

#include "driver/core/result.h"
#include "driver/report/facts.h"
#include "driver/report/layout.h"
#include "driver/report/style.h"

namespace refute {

constexpr std::size_t kInputLines = 30;
constexpr std::size_t kOutputLines = 12;

constexpr std::string_view kDialogueTitle = "dialogue (> yours, < the interactor's)";

// The input, both outputs and the picture, side by side where they fit; then the solution's logs.
Block case_block(const Counterexample& counterexample, const Style& style,
                 std::size_t input_lines = kInputLines);

// The expected output and the solution's, at the place where they differ.
Block outputs_block(const Judgement& judgement, const Style& style,
                    std::size_t most_lines = kOutputLines);

// `file` holds the whole input. If it is empty, more of the input is shown.
Block input_block(std::string_view input, std::string_view file, const Style& style,
                  std::size_t most_lines = kInputLines);

// All that a program wrote to one stream, under a title.
Block stream_block(std::string_view title, std::string_view text, const Style& style);

// Labels in a column, and the texts beside them.
Block facts_block(const std::vector<Fact>& facts, const Style& style);

}  // namespace refute
