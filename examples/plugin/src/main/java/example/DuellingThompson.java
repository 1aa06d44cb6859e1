package example;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.AskedPairs;
import dev.preflab.preferences.loop.Proposal;
import dev.preflab.preferences.loop.Situation;
import dev.preflab.preferences.methods.StrategyPlugin;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Two draws from the posterior each nominate their favourite clip, and the teacher decides. */
public final class DuellingThompson implements StrategyPlugin {
  private static final int SHORTLIST = 20;

  @Override
  public String name() {
    return "thompson";
  }

  @Override
  public List<Proposal> propose(Situation situation) {
    List<Clip> clips = situation.candidates();
    double[][] returns = situation.beliefs().returns(clips); // [clip][posterior draw]
    AskedPairs asked = situation.askedPairs();
    return Stream.generate(
            () ->
                new Proposal(
                    clips.get(favourite(returns, situation.random())),
                    clips.get(favourite(returns, situation.random()))))
        .limit(10L * situation.wanted())
        .filter(pair -> !pair.first().equals(pair.second()))
        .filter(pair -> asked.add(pair.first(), pair.second()))
        .limit(situation.wanted())
        .toList();
  }

  /** Returns the best clip of a random shortlist, according to a random draw. */
  private static int favourite(double[][] returns, RandomGenerator random) {
    int draw = random.nextInt(returns[0].length);
    return random
        .ints(SHORTLIST, 0, returns.length)
        .boxed()
        .max(Comparator.comparingDouble(clip -> returns[clip][draw]))
        .orElseThrow();
  }
}
