#pragma once

// Moves a static program's code and constants into private memory, on a huge page if there is one.
// A forked child inherits such memory ready to use. A file's pages would fault again in each child,
// which takes a third of the time of a run. If the move fails, nothing changes.
void privatize_text(void);
