// Arranges lines of printable text, which may contain colour codes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace refute {

using Block = std::vector<std::string>;

void append(Block& block, const Block& more);

// Leaves a blank line between the two, unless either is empty.
void append_paragraph(Block& block, const Block& more);

std::string padded(std::string_view text, std::size_t columns);

// `first` before the first line, and as many spaces before the others.
Block hanging(std::string_view first, const Block& block);

Block lines_of(std::string_view text);

// Breaks the text at spaces. A word longer than `width`, such as a path, stays whole.
Block wrapped(std::string_view text, std::size_t width);

// Puts blocks side by side while they fit in `width`, and the others below.
Block flowed(const std::vector<Block>& blocks, std::size_t width);

// Rows of cells, in aligned columns.
Block tabulated(const std::vector<std::vector<std::string>>& rows);

std::string text_of(const Block& block);

}  // namespace refute
