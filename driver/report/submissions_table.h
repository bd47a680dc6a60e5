// A package's submissions against their verdicts and times.
#pragma once

#include "driver/core/result.h"
#include "driver/report/layout.h"
#include "driver/report/style.h"

namespace refute {

// The table, and the tests that --add-tests wrote.
Block submissions_block(const Result& result, const Style& style);

// The same facts as the table's columns, in one line.
std::string submission_details(const SubmissionResult& submission);

}  // namespace refute
