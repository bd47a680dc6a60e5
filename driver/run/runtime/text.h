#pragma once

// Moves a static program's code and constants into private memory, on a huge page if there is one.
// A forked child inherits such memory as it is, whereas it would fault a file's pages in anew: that
// was a third of the cost of a run. Where it cannot be done, nothing changes.
void privatize_text(void);
