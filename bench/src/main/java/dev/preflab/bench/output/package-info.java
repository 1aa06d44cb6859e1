/** A suite's results as tables, for the terminal, Markdown, LaTeX, CSV and the HTML report. */
@NullMarked
package dev.preflab.bench.output;

import org.jspecify.annotations.NullMarked;
