package dev.preflab.session.log;

import dev.preflab.preferences.clips.Answer;
import dev.preflab.preferences.clips.Choice;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a question was put before raters, which holds across a restart.
 *
 * @param order the positions of its clips, from left to right
 * @param repeats the question that it seeks a second opinion on
 * @param holder who was last shown it
 */
public record Showing(List<Integer> order, @Nullable Integer repeats, @Nullable String holder) {
  /** Turns an answer about the clips as asked into one about them as shown. */
  public Answer asShown(Answer asked) {
    return reordered(asked, order);
  }

  /** The reverse. */
  public Answer asAsked(Answer shown) {
    return reordered(shown, IntStream.range(0, order.size()).mapToObj(order::indexOf).toList());
  }

  private static Answer reordered(Answer answer, List<Integer> positions) {
    return switch (answer) {
      case Choice.FIRST -> positions.getFirst() == 0 ? Choice.FIRST : Choice.SECOND;
      case Choice.SECOND -> positions.getFirst() == 0 ? Choice.SECOND : Choice.FIRST;
      case Answer.Ranks(List<Integer> ranks) when ranks.size() == positions.size() ->
          new Answer.Ranks(positions.stream().map(ranks::get).toList());
      default -> answer;
    };
  }

  public <T> List<T> arrange(List<T> asAsked) {
    return order.stream().map(asAsked::get).toList();
  }
}
