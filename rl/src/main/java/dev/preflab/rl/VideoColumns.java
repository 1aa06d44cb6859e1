package dev.preflab.rl;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The columns that stand for video frames. They follow the data's own, but come before a logged
 * reward, and mean nothing one by one.
 */
public final class VideoColumns {
  private static final Pattern NAME = Pattern.compile("video:(.*):(frames|encoder):\\d+");

  /** The columns of one camera's small frames, or of its encoder's features. */
  public record Block(String camera, boolean encoded, int first, int count) {
    public IntStream columns() {
      return IntStream.range(first, first + count);
    }

    public String inWords() {
      return (camera.isEmpty() ? "the video" : "the video of " + camera)
          + (encoded ? "" : ", as small frames");
    }
  }

  /**
   * A step's own values, with those of its frame put in at a place. Reading those may wait for the
   * encoder.
   */
  private record Filmed(Rows own, int place, Rows video) implements Rows {
    @Override
    public int count() {
      return own.count();
    }

    @Override
    public int width() {
      return own.width() + video.width();
    }

    @Override
    public void copyRow(int row, float[] target, int at) {
      own.copyRow(row, target, at);
      System.arraycopy(target, at + place, target, at + place + video.width(), own.width() - place);
      video.copyRow(row, target, at + place);
    }
  }

  private VideoColumns() {}

  public static List<String> names(String camera, boolean encoded, int count) {
    return Spaces.numbered("video:%s:%s:".formatted(camera, encoded ? "encoder" : "frames"), count);
  }

  public static boolean includes(String name) {
    return name.startsWith("video:") && NAME.matcher(name).matches();
  }

  public static boolean areIn(Spaces spaces) {
    return spaces.observationNames().stream().anyMatch(VideoColumns::includes);
  }

  /** Returns their places among these columns. */
  public static BitSet among(List<String> names) {
    var places = new BitSet();
    IntStream.range(0, names.size())
        .filter(column -> includes(names.get(column)))
        .forEach(places::set);
    return places;
  }

  public static List<Block> blocks(List<String> names) {
    Map<String, Block> blocks = new LinkedHashMap<>();
    among(names).stream()
        .forEach(
            column ->
                NAME.matcher(names.get(column))
                    .results()
                    .forEach(
                        parts ->
                            blocks.merge(
                                parts.group(1) + parts.group(2),
                                new Block(
                                    parts.group(1), parts.group(2).equals("encoder"), column, 1),
                                (old, _) ->
                                    new Block(old.camera, old.encoded, old.first, old.count + 1))));
    return List.copyOf(blocks.values());
  }

  /** Returns the block that a column is in, if any. */
  public static Optional<Block> blockOf(int column, List<String> names) {
    return blocks(names).stream()
        .filter(block -> column >= block.first && column < block.first + block.count)
        .findFirst();
  }

  public static Spaces addTo(Spaces spaces, List<String> added) {
    List<String> names = new ArrayList<>(spaces.observationNames());
    names.addAll(LoggedReward.dropFrom(spaces).observationSize(), added);
    return spaces.withObservations(names);
  }

  /** Returns a view of an episode of these spaces, with its frames' values. */
  public static Episode addTo(Spaces spaces, Episode episode, Rows video) {
    return new Episode(
        new Filmed(episode.observations(), LoggedReward.dropFrom(spaces).observationSize(), video),
        episode.actions(),
        episode);
  }

  /** Returns the spaces without them, whether they had them or not. */
  public static Spaces dropFrom(Spaces spaces) {
    return areIn(spaces)
        ? spaces.withObservations(
            spaces.observationNames().stream().filter(name -> !includes(name)).toList())
        : spaces;
  }

  /** Returns the data's own observations, which never wait. */
  public static Rows ownOf(Episode episode) {
    return episode.observations() instanceof Filmed filmed ? filmed.own : episode.observations();
  }
}
