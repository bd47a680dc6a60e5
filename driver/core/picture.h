// A board, step by step. Reports draw it without knowing the problem.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace refute {

enum class Tone { plain, faint, solid, accent, alert };

struct PictureCell {
  char mark = ' ';  // ASCII; says without colour what `tone` says with it
  Tone tone = Tone::plain;
  bool wall_above = false;
  bool wall_right = false;
};

struct Frame {
  std::string title;               // such as "round 1, after the wind"
  std::vector<PictureCell> cells;  // row by row
  std::vector<int> values;         // a number for each cell, or none
};

struct Picture {
  std::size_t rows = 0;
  std::size_t columns = 0;
  bool has_walls = false;  // leave room for walls between the cells
  std::string legend;
  std::vector<Frame> frames;
  std::size_t key_frame = 0;  // the one to show beside a counterexample
};

}  // namespace refute
