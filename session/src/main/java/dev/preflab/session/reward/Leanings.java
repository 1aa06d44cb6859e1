package dev.preflab.session.reward;

import dev.preflab.core.Figures;
import dev.preflab.core.Names;
import dev.preflab.preferences.audit.Finding;
import dev.preflab.preferences.audit.Verdict;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.RewardEvaluator;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Pick;
import dev.preflab.rl.RowMap;
import dev.preflab.rl.Rows;
import dev.preflab.rl.VideoColumns;
import dev.preflab.storage.PackedRows;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.VideoEncoding;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * How much a reward moves when its video is changed in a way that no rater would mind: half the
 * mean squared change in a clip's return, over the variance of returns.
 */
public final class Leanings {
  /** From these on, a reward is said to lean on the background, and on the others. */
  private static final double BACKGROUND = 0.1;

  private static final double OTHERS = 0.3;
  private static final int CLIPS = 240;

  private final Map<VideoEncoding.Disturbance, Double> shares =
      new EnumMap<>(VideoEncoding.Disturbance.class);

  Leanings(SavedModel saved, List<Clip> pool) {
    VideoEncoding video = saved.video();
    if (video == null) {
      return;
    }
    RewardEvaluator reward = saved.model().evaluator();
    int first = VideoColumns.among(saved.model().spaces().observationNames()).nextSetBit(0);
    List<Clip> clips = IntStream.range(0, CLIPS).mapToObj(i -> pool.get(i % pool.size())).toList();
    double[] plain = reward.returns(clips);
    for (VideoEncoding.Disturbance kind : VideoEncoding.Disturbance.values()) {
      List<Rows> shifts =
          video.blocks().stream()
              .map(
                  block ->
                      Rows.of(
                          block.columns(),
                          PackedRows.unpackFloats(
                              block
                                  .shifts()
                                  .get(List.of(VideoEncoding.Disturbance.values()).indexOf(kind)))))
              .toList();
      double squares =
          IntStream.range(0, CLIPS)
              .mapToDouble(
                  i ->
                      Math.pow(
                          reward.returns(List.of(shifted(clips.get(i), first, shifts, i)))[0]
                              - plain[i],
                          2))
              .sum();
      shares.put(kind, Math.min(1, squares / CLIPS / (2 * StatUtils.variance(plain) + 1e-12)));
    }
  }

  /** Returns a clip of the evidence with one of each block's shifts added to all its steps. */
  private static Clip shifted(Clip clip, int first, List<Rows> shifts, int which) {
    float[] added = new float[clip.episode().observations().width()];
    int at = first;
    for (Rows block : shifts) {
      block.copyRow(which % block.count(), added, at);
      at += block.width();
    }
    var moved =
        new RowMap(
            IntStream.range(0, added.length)
                .<Pick>mapToObj(column -> new Pick.Copy(column, added[column]))
                .toList(),
            added.length);
    Episode steps = clip.episode();
    Episode before = steps.before();
    return Clip.whole(
        Episode.excerpt(
            moved.view(steps.observations()),
            steps.actions(),
            steps.end(),
            new Episode.Place(
                steps,
                steps.earlierSteps(),
                new Episode(moved.view(before.observations()), before.actions()))));
  }

  /** Returns each by its name. */
  Map<String, Double> byName() {
    Map<String, Double> named = new LinkedHashMap<>();
    shares.forEach((kind, share) -> named.put(Names.kebab(kind.name()), share));
    return named;
  }

  /** The backgrounds are the data's own, so one that moves the reward is a confound. */
  Verdict amend(Verdict verdict) {
    double share = shares.getOrDefault(VideoEncoding.Disturbance.BACKGROUND, 0.0);
    return verdict.level() == Verdict.Level.USABLE && share >= BACKGROUND
        ? new Verdict(
            Verdict.Level.ASK_MORE,
            "It leans on the background (%s), which may only go along with what the raters want."
                .formatted(Figures.percent(share)),
            Verdict.Step.ASK)
        : verdict;
  }

  List<Finding> findings() {
    return shares.entrySet().stream()
        .map(
            each -> {
              boolean leans =
                  each.getValue()
                      >= (each.getKey() == VideoEncoding.Disturbance.BACKGROUND
                          ? BACKGROUND
                          : OTHERS);
              String change =
                  switch (each.getKey()) {
                    case BACKGROUND -> "another episode's background";
                    case LIGHTING -> "light that is up to a fifth brighter or darker";
                    case CAMERA -> "a camera that has moved by up to 3% of the picture";
                  };
              return new Finding(
                  leans ? Finding.Severity.WARNING : Finding.Severity.NOTE,
                  "It %s the %s: %s changes its returns by %s of their variance."
                      .formatted(
                          leans ? "leans on" : "hardly minds",
                          Names.kebab(each.getKey().name()),
                          change,
                          Figures.percent(each.getValue())));
            })
        .toList();
  }
}
