package dev.preflab.preferences.model;

import dev.preflab.preferences.clips.BradleyTerry;
import dev.preflab.preferences.clips.Preference;
import java.util.List;

/**
 * How well a reward agrees with preferences.
 *
 * @param decisive how many of them are not ties
 * @param correct how many of those it ranks rightly; equal returns count a half
 */
public record Agreement(int pairs, int decisive, double correct, double totalLoss) {
  public static final Agreement NONE = new Agreement(0, 0, 0, 0);

  public static Agreement of(RewardModel model, List<Preference> preferences) {
    return of(model.evaluator().leads(preferences), preferences);
  }

  /** Scores the first clips' predicted leads against the preferences. */
  public static Agreement of(double[] leads, List<Preference> preferences) {
    Agreement sum = NONE;
    for (int i = 0; i < leads.length; i++) {
      Preference preference = preferences.get(i);
      double right = (1 + Math.signum(leads[i] * (preference.target() - 0.5))) / 2;
      double loss = BradleyTerry.loss(leads[i], preference.target(), 0);
      sum =
          sum.plus(
              preference.isTie() ? new Agreement(1, 0, 0, loss) : new Agreement(1, 1, right, loss));
    }
    return sum;
  }

  public Agreement plus(Agreement other) {
    return new Agreement(
        pairs + other.pairs,
        decisive + other.decisive,
        correct + other.correct,
        totalLoss + other.totalLoss);
  }

  /** Returns the share of decisive pairs ranked rightly; a half if there are none. */
  public double accuracy() {
    return decisive == 0 ? 0.5 : correct / decisive;
  }

  public double meanLoss() {
    return totalLoss / Math.max(1, pairs);
  }
}
