package dev.preflab.labelling.session;

import dev.preflab.core.BadInputException;
import dev.preflab.labelling.store.LabelStore;
import dev.preflab.labelling.store.StoreException;
import dev.preflab.labelling.store.StoredAnswer;
import dev.preflab.labelling.store.StoredClip;
import dev.preflab.storage.datasets.LabelCsv;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A folder's answers as lines of the label CSV.
 *
 * @param setAside how many answers were left out, because the data no longer holds their episodes
 *     and those names may by now belong to others
 */
public record LabelExport(List<LabelCsv.Line> lines, int setAside) {
  /** Reads a folder's store, which a server may be writing to. */
  public static LabelExport read(Path folder) {
    try (LabelStore store = LabelStore.read(folder)) {
      List<StoredAnswer> answers = store.answers();
      Map<String, String> names = store.episodeNames();
      List<LabelCsv.Line> lines =
          answers.stream().flatMap(answer -> line(answer, names).stream()).toList();
      return new LabelExport(lines, answers.size() - lines.size());
    } catch (StoreException e) {
      throw new BadInputException(String.valueOf(e.getMessage()), e);
    }
  }

  public String csv() {
    var text = new StringWriter();
    try {
      LabelCsv.write(lines, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static Optional<LabelCsv.Line> line(StoredAnswer answer, Map<String, String> names) {
    StoredClip first = answer.question().first();
    StoredClip second = answer.question().second();
    String firstName = names.get(first.episodeKey());
    String secondName = names.get(second.episodeKey());
    if (firstName == null || secondName == null) {
      return Optional.empty();
    }
    // Only whole episodes are ever compared at unequal lengths.
    int length = first.length() == second.length() ? first.length() : LabelCsv.Line.WHOLE;
    return Optional.of(
        new LabelCsv.Line(
            firstName,
            first.start(),
            secondName,
            second.start(),
            length,
            answer.choice(),
            answer.rater()));
  }
}
