package dev.preflab.preferences.robust;

import dev.preflab.core.Sampling;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.AskedPairs;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Proposal;
import dev.preflab.preferences.loop.Situation;
import dev.preflab.preferences.loop.Strategy;
import dev.preflab.preferences.strategies.PairScore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Asks where the rival explanations part. Each question is chosen by its own small jury of members,
 * so that a batch settles several doubts and not the same one many times.
 */
public final class Disagreement implements Strategy {
  private static final int JURY = 6;

  /** One question in this many is a challenge. */
  private static final int CHALLENGE = 4;

  /**
   * The other questions pass over the clips that were last asked about, up to this share of all, so
   * that no few outliers get every answer.
   */
  private static final double RESTING = 0.6;

  private static final int RANDOM_PAIRS = 100;

  /** A clip is not asked about again within this many questions. */
  private static final int REST = 10;

  @Override
  public List<Proposal> propose(Situation situation) {
    List<Clip> clips = situation.candidates();
    double[][] returns = situation.beliefs().returns(clips);
    AskedPairs asked = situation.askedPairs();
    Map<Clip, Integer> lastAsked = new HashMap<>();
    int number = 0;
    for (Exchange exchange : situation.log()) {
      lastAsked.put(exchange.question().first(), number);
      lastAsked.put(exchange.question().second(), number++);
    }
    List<Proposal> proposals = new ArrayList<>();
    for (int attempt = 0;
        attempt < 2 * situation.wanted() && proposals.size() < situation.wanted();
        attempt++, number++) {
      boolean challenge = number % CHALLENGE == 0;
      int restedBy =
          number - (challenge ? REST : Math.max(REST, (int) (RESTING * clips.size() / 2)));
      int[] free =
          IntStream.range(0, clips.size())
              .filter(clip -> lastAsked.getOrDefault(clips.get(clip), Integer.MIN_VALUE) < restedBy)
              .toArray();
      if (free.length < 2) {
        break;
      }
      int[] jury = jury(returns[0].length, challenge, situation.random());
      double[][] opinions = new double[free.length][jury.length];
      for (int clip = 0; clip < free.length; clip++) {
        for (int member = 0; member < jury.length; member++) {
          opinions[clip][member] = returns[free[clip]][jury[member]];
        }
      }
      // Too few members for a jury may all miss the same thing, so a third of their questions are
      // random.
      boolean explores = returns[0].length < JURY && number % 3 == 0;
      int[] pair =
          explores
              ? Sampling.permutation(free.length, situation.random())
              : mostDisputed(opinions, challenge, situation.random());
      var proposal = new Proposal(clips.get(free[pair[0]]), clips.get(free[pair[1]]));
      if (asked.add(proposal.first(), proposal.second())) {
        proposals.add(proposal);
        lastAsked.put(proposal.first(), number);
        lastAsked.put(proposal.second(), number);
      }
    }
    return proposals;
  }

  @Override
  public boolean allowsProbes() {
    return true;
  }

  /**
   * Returns posterior draws or, for a challenge, two draws and two rivals. A confound can fit most
   * answers so well that the true cause looks hopeless until the clips that part them are asked.
   */
  private static int[] jury(int members, boolean challenge, RandomGenerator random) {
    int draws = Math.min(members, RobustTrainer.RIVAL_DRAWS);
    IntStream believers =
        IntStream.of(Sampling.permutation(draws, random)).limit(challenge ? 2 : JURY);
    IntStream rivals =
        IntStream.of(Sampling.permutation(members - draws, random))
            .limit(challenge ? 2 : 0)
            .map(rival -> draws + rival);
    return IntStream.concat(believers, rivals).toArray();
  }

  /**
   * Takes the best of some random pairs. A challenge then replaces each side by the best of all.
   */
  private static int[] mostDisputed(
      double[][] opinions, boolean challenge, RandomGenerator random) {
    int[] best = {0, 1};
    double most = -1;
    for (int draw = 0; draw < RANDOM_PAIRS; draw++) {
      int first = random.nextInt(opinions.length);
      int second = random.nextInt(opinions.length);
      double gain = PairScore.informationGain(opinions[first], opinions[second]);
      if (first != second && gain > most) {
        best = new int[] {first, second};
        most = gain;
      }
    }
    for (int side = 0; challenge && side < 2; side++) {
      for (int clip = 0; clip < opinions.length; clip++) {
        double gain = PairScore.informationGain(opinions[clip], opinions[best[1 - side]]);
        if (clip != best[1 - side] && gain > most) {
          best[side] = clip;
          most = gain;
        }
      }
    }
    return best;
  }
}
