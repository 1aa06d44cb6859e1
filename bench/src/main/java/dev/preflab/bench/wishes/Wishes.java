package dev.preflab.bench.wishes;

import dev.preflab.core.Names;
import java.util.List;
import java.util.stream.Stream;

/**
 * The wishes. All but the goals were written down before any method was tuned on the first half.
 */
final class Wishes {
  static final List<Wish> TUNED =
      List.of(
          Wish.of("rover-smooth", Log.ROVER, 0)
              .hiding("goal_dist_m")
              .and(-1, t -> t.get("goal_dist_m").last())
              .and(-1, t -> t.jerk().sum())
              .and(-0.8, t -> t.get("person_dist_m").below(0.5).max()),
          Wish.of("rover-brisk", Log.ROVER, 0)
              .and(-1, Track::length)
              .and(-0.8, t -> t.get("speed_mps").max())
              .and(0.6, t -> t.get("person_dist_m").min()),
          Wish.of("rover-dock", Log.ROVER, 0)
              .and(
                  1,
                  t ->
                      t.get("goal_dist_m")
                          .map(metres -> Math.exp(-metres))
                          .times(t.get("speed_mps").ramp(0.6, 0.2))
                          .last())
              .and(-0.6, t -> t.effort().sum())
              .and(-0.8, t -> t.get("heading_rad").minus(2.5).wrapped().abs().last()),
          Wish.of("door-gentle", Log.DOOR, 50)
              .and(1, t -> t.get(28).change().sum())
              .and(-0.7, t -> t.effort().sum())
              .and(-0.7, t -> t.jerk().sum()),
          Wish.of("lift-raise", Log.LIFT, 0)
              .withoutMarks()
              .and(0.6, t -> t.get(40).max())
              .and(-1, t -> t.distance(0, 38, 3).last())
              .and(-0.8, t -> t.jerk().sum()),
          Wish.of("cheetah-eight", Log.CHEETAH, 50)
              .and(1, t -> t.get(8).sum())
              .and(-0.8, t -> t.effort().sum())
              .and(-0.7, t -> t.jerk().sum())
              .and(-0.6, t -> t.get(1).squared().sum())
              .and(-0.5, t -> t.get(9).squared().sum())
              .and(0.5, t -> t.get(0).sum())
              .and(-0.4, t -> t.over(11, 16, Series::squared).sum())
              .and(-0.4, t -> t.over(2, 7, Series::abs).sum()),
          Wish.of("reacher-pose", Log.REACHER, 0)
              .withoutMarks()
              .and(-1, t -> t.over(8, 9, Series::squared).root().min())
              .and(-0.7, t -> t.get(7).abs().max())
              .and(-0.7, t -> t.get(3).minus(0.5).squared().sum()),
          Wish.of("hopper-tolerance", Log.HOPPER, 30)
              .and(
                  1,
                  t ->
                      t.get(0)
                          .tolerance(1.3, 9, 0.25)
                          .times(t.get(5).ramp(0, 1.5))
                          .times(t.get(1).tolerance(0, 0, 0.2))
                          .sum()),
          Wish.of("hopper-steady", Log.HOPPER, 30)
              .withoutMarks()
              .and(-1, t -> t.get(5).minus(1).abs().sum())
              .and(-0.7, t -> t.effort().sum())
              .and(-0.5, t -> t.get(1).squared().sum()));

  static final List<Wish> UNTUNED =
      List.of(
          Wish.of("rover-cruise", Log.ROVER, 0)
              .hiding("heading_error_rad")
              .and(-1, t -> t.get("speed_mps").minus(0.8).squared().sum())
              .and(
                  -0.8,
                  t -> t.get("heading_rad").minus(t.get("goal_bearing_rad")).wrapped().abs().sum())
              .and(-0.6, Track::length),
          Wish.of("rover-courteous", Log.ROVER, 0)
              .and(-1, t -> t.get("speed_mps").times(t.get("person_dist_m").below(1.5)).sum())
              .and(-1, t -> t.get("goal_dist_m").change().sum())
              .and(-0.6, t -> t.get("motor_temp_c").max()),
          Wish.of("rover-eight", Log.ROVER, 0)
              .and(-1, t -> t.get("goal_dist_m").change().sum())
              .and(-0.8, t -> t.jerk().sum())
              .and(-0.7, t -> t.get("person_dist_m").below(1).sum())
              .and(-0.6, Track::length)
              .and(-0.5, t -> t.get("speed_mps").max())
              .and(-0.5, t -> t.effort().sum())
              .and(-0.4, t -> t.get("yaw_rate_radps").abs().sum())
              .and(0.4, t -> t.get("battery_pct").change().sum()),
          Wish.of("door-reach", Log.DOOR, 50)
              .withoutMarks()
              .and(-1, t -> t.distance(29, 32, 3).sum())
              .and(0.7, t -> t.get(27).sum())
              .and(-0.7, t -> t.overActions(action -> action.change().abs()).sum()),
          Wish.of("lift-hover", Log.LIFT, 0)
              .and(-1, t -> t.get(40).minus(0.9).abs().sum())
              .and(-0.7, t -> t.over(31, 37, Series::squared).max())
              .and(-0.6, t -> t.over(7, 8, Series::squared).root().last()),
          Wish.of("walker-poise", Log.WALKER, 0)
              .withoutMarks()
              .and(-1, t -> t.get(8).minus(3).squared().sum())
              .and(-0.8, t -> t.get(1).abs().max())
              .and(-0.7, t -> t.effort().sum()),
          Wish.of("hopper-leap", Log.HOPPER, 0)
              .and(0.8, Track::length)
              .and(0.8, t -> t.get(0).max())
              .and(-1, t -> t.jerk().sum())
              .and(-0.6, t -> t.get(1).abs().last()),
          Wish.of("cheetah-tolerance", Log.CHEETAH, 50)
              .and(
                  1,
                  t ->
                      t.get(8)
                          .ramp(-0.5, 1.5)
                          .times(t.get(1).tolerance(-0.1, 0.1, 0.4))
                          .times(t.effort().map(sum -> 1 - sum / 12))
                          .sum()),
          Wish.of("ant-tracking", Log.ANT, 50)
              .withoutMarks()
              .and(
                  1,
                  t ->
                      t.get(13)
                          .minus(0.5)
                          .squared()
                          .plus(t.get(14).squared())
                          .map(error -> Math.exp(-error / 0.5))
                          .sum())
              .and(-0.6, t -> t.get(15).squared().sum())
              .and(-0.5, t -> t.over(16, 17, Series::squared).sum())
              .and(-0.6, t -> t.jerk().sum()));

  /** A success is among the best three clips in ten by one of these. */
  static final List<Wish> GOALS =
      List.of(
          Wish.of("rover-arrived", Log.ROVER, 0)
              .hiding("goal_dist_m")
              .and(-1, t -> t.get("goal_dist_m").last()),
          Wish.of("rover-kept-away", Log.ROVER, 0).and(1, t -> t.get("person_dist_m").min()),
          Wish.of("door-opened", Log.DOOR, 50).and(1, t -> t.get(28).max()),
          Wish.of("lift-lifted", Log.LIFT, 0).and(1, t -> t.get(40).max()),
          Wish.of("reacher-reached", Log.REACHER, 0)
              .withoutMarks()
              .and(-1, t -> t.over(8, 9, Series::squared).last()),
          Wish.of("cheetah-fast", Log.CHEETAH, 50).and(1, t -> t.get(8).sum()));

  private Wishes() {}

  static Wish named(String name) {
    return Names.find(
        "wish", name, Stream.of(TUNED, UNTUNED, GOALS).flatMap(List::stream).toList(), Wish::name);
  }
}
