package dev.preflab.session.log;

import dev.preflab.preferences.clips.Choice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a question was put before raters, which holds across a restart.
 *
 * @param order the positions of its clips, from left to right
 * @param repeats the question that it seeks a second opinion on
 * @param holder who was last shown it
 */
public record Showing(List<Integer> order, @Nullable Integer repeats, @Nullable String holder) {
  /** Turns an answer about the clips as shown into one about them as asked, or back. */
  public Choice translate(Choice choice) {
    boolean swapped = order.getFirst() != 0;
    return switch (choice) {
      case FIRST -> swapped ? Choice.SECOND : Choice.FIRST;
      case SECOND -> swapped ? Choice.FIRST : Choice.SECOND;
      case TIE, SKIP -> choice;
    };
  }

  public <T> List<T> arrange(List<T> asAsked) {
    return order.stream().map(asAsked::get).toList();
  }
}
