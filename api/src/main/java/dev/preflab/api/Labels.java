package dev.preflab.api;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.preflab.session.log.LabelExport;
import java.nio.file.Path;

/**
 * The answers that a folder has stored.
 *
 * @param setAside those left out, since the data no longer holds their episodes
 * @param csv the table that {@link Episodes#readAnswers} reads
 */
public record Labels(int labels, int setAside, @JsonIgnore String csv) {
  /** Reads a folder, even one that is read-only or is being served. */
  public static Labels read(Path folder) {
    LabelExport export = LabelExport.read(folder);
    return new Labels(export.lines().size(), export.setAside(), export.csv());
  }
}
