package dev.preflab.preferences.audit;

import dev.preflab.core.Seeds;
import dev.preflab.nn.ImageShape;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.rl.Spaces;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the regions of a picture that a reward depends on. */
final class ImageAuditor {
  private static final int REGIONS_ACROSS = 8;

  /** Every region is tried on every sampled step, so large pictures get fewer steps. */
  private static final int SAMPLED_VALUES = 1 << 21;

  private ImageAuditor() {}

  static Audit audit(RewardModel model, TrainingSet data, @Nullable HeldOut heldOut, Seeds seeds) {
    Spaces spaces = data.spaces();
    int count = Math.clamp(SAMPLED_VALUES / spaces.observationSize(), 64, 500);
    Steps steps = Steps.sample(spaces, data.pool(), count, seeds.random("steps"));
    var sensitivity = new Sensitivity(model.evaluator(), steps);
    ImageShape image = spaces.image();
    List<Audit.Region> regions = new ArrayList<>();
    for (int row = 0; row < REGIONS_ACROSS; row++) {
      for (int column = 0; column < REGIONS_ACROSS; column++) {
        var area =
            new Audit.Region(
                row * image.height() / REGIONS_ACROSS,
                (row + 1) * image.height() / REGIONS_ACROSS,
                column * image.width() / REGIONS_ACROSS,
                (column + 1) * image.width() / REGIONS_ACROSS,
                0);
        regions.add(area.withReliance(sensitivity.jointReliance(valuesIn(area, image))));
      }
    }
    List<Audit.Feature> features = new ArrayList<>();
    regions.forEach(region -> features.add(feature(region.name(), region.reliance())));
    for (int input = spaces.observationSize(); input < steps.inputs(); input++) {
      features.add(feature(steps.name(input), sensitivity.reliance(input)));
    }
    features.sort(Comparator.comparingDouble(feature -> -feature.reliance()));
    return Audit.of(
        data,
        features,
        regions,
        heldOut,
        heldOut != null && heldOut.beatsChance(),
        new Audit.Rivalry(
            List.of(),
            List.of(),
            List.of(),
            null,
            1,
            1,
            heldOut == null ? 0.5 : heldOut.accuracy(),
            List.of()));
  }

  private static Audit.Feature feature(String name, double reliance) {
    return new Audit.Feature(name, reliance, false, null, List.of());
  }

  /** Returns where a region's values lie in an observation, through all frames and colours. */
  private static int[] valuesIn(Audit.Region region, ImageShape image) {
    return IntStream.range(0, image.frames())
        .flatMap(
            frame ->
                IntStream.range(region.top(), region.bottom())
                    .flatMap(
                        row ->
                            IntStream.range(
                                image.index(frame, row, region.left()),
                                image.index(frame, row, region.right()))))
        .toArray();
  }
}
