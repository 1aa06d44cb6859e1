/** CSV as people and spreadsheets save it, and CSV that is safe to open in a spreadsheet. */
@NullMarked
package dev.preflab.storage.csv;

import org.jspecify.annotations.NullMarked;
