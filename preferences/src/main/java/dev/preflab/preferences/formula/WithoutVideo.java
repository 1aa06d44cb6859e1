package dev.preflab.preferences.formula;

import static java.util.Objects.requireNonNull;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Pick;
import dev.preflab.rl.RowMap;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.VideoColumns;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Takes the columns of video out of a formula that does not use them, and out of its clips, so that
 * it needs no video to be used.
 */
public final class WithoutVideo {
  private final BitSet video;
  private final Spaces spaces;
  private final Map<Episode, Episode> views = new HashMap<>();
  private final Map<Episode, Episode> originals = new HashMap<>();

  public WithoutVideo(Spaces wide) {
    video = VideoColumns.among(wide.observationNames());
    spaces = VideoColumns.dropFrom(wide);
  }

  /** Returns the same reward on the other columns, if there are any and it needs no more. */
  public Optional<FormulaReward> of(RewardModel model) {
    if (video.isEmpty()
        || spaces.observationSize() == 0
        || !(model instanceof FormulaReward wide)
        || Stream.concat(wide.terms().stream(), wide.features().stream())
            .flatMapToInt(feature -> feature.signal().columns())
            .anyMatch(video::get)) {
      return Optional.empty();
    }
    return Optional.of(
        new FormulaReward(
            spaces,
            wide.clauses().stream()
                .map(
                    clause ->
                        new Clause(
                            of(clause.features()),
                            clause.weights(),
                            clause.share(),
                            clause.sureness()))
                .toList(),
            wide.constant(),
            of(wide.features()),
            wide.draws(),
            wide.pessimism()));
  }

  private List<Feature> of(List<Feature> features) {
    return features.stream()
        .map(feature -> new Feature(of(feature.signal()), feature.timing()))
        .toList();
  }

  private Signal of(Signal signal) {
    return switch (signal) {
      case Operand operand -> of(operand);
      case Unit(int[] inputs, float[] centres, float[] slopes) ->
          new Unit(IntStream.of(inputs).map(this::place).toArray(), centres, slopes);
      case Product(List<Factor> factors, boolean change) ->
          new Product(
              factors.stream()
                  .map(
                      factor ->
                          factor.with(
                              factor
                                  .quantity()
                                  .with(
                                      factor.quantity().operands().stream()
                                          .map(this::of)
                                          .toList())))
                  .toList(),
              change);
    };
  }

  private Operand of(Operand operand) {
    return new Operand(place(operand.column()), place(operand.minus()), operand.centre());
  }

  private int place(int column) {
    return column < video.length() ? column : column - video.cardinality();
  }

  public Clip of(Clip clip) {
    return new Clip(of(clip.episode()), clip.start(), clip.length());
  }

  private Episode of(Episode wide) {
    if (!views.containsKey(wide)) {
      Rows own =
          new RowMap(
                  IntStream.range(0, wide.observations().width())
                      .filter(column -> !video.get(column))
                      .<Pick>mapToObj(column -> new Pick.Copy(column, 0))
                      .toList(),
                  wide.observations().width())
              .view(wide.observations());
      views.put(
          wide,
          wide.before().equals(wide)
              ? new Episode(own, wide.actions(), wide)
              : Episode.excerpt(
                  own,
                  wide.actions(),
                  wide.end(),
                  new Episode.Place(
                      wide.place().episode(), wide.earlierSteps(), of(wide.before()))));
      originals.put(views.get(wide), wide);
    }
    return requireNonNull(views.get(wide));
  }

  /** Returns the episode that one of its clips was made from. */
  public Episode original(Episode narrow) {
    return requireNonNull(originals.get(narrow));
  }
}
