package dev.preflab.preferences.strategies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.preferences.clips.BradleyTerry;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Proposal;
import dev.preflab.preferences.loop.Teacher;
import dev.preflab.preferences.teachers.TeacherPreset;
import dev.preflab.session.Session;
import dev.preflab.session.Toy;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImpecTest {
  private static Toy toy(long seed) {
    return Toy.of(120, 5, 2, seed, Toy::dice, row -> row[0]);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  @Tag("slow")
  void withAnOracleTheChainIsASortAndEveryDerivedLabelIsTrue(long seed) {
    Toy toy = toy(seed);
    Session session = toy.teach("impec", 260, TeacherPreset.ORACLE);
    List<Chain> chains = new ChainHistory(session.log().exchanges()).chains();
    assertThat(chains).hasSizeGreaterThan(1);
    assertThat(chains.getFirst().clipCount()).isEqualTo(30);
    for (Chain chain : chains) {
      var sorted = new TreeMap<Double, Set<Clip>>(Comparator.reverseOrder());
      chain.buckets().stream()
          .flatMap(List::stream)
          .forEach(
              clip -> sorted.computeIfAbsent(toy.trueReturn(clip), _ -> new HashSet<>()).add(clip));
      assertThat(chain.buckets().stream().map(Set::copyOf).toList())
          .isEqualTo(List.copyOf(sorted.values()));
    }
    List<Preference> all = session.trainingSet().preferences();
    assertThat(all)
        .hasSizeGreaterThan(260 + 300)
        .allSatisfy(
            p ->
                assertThat(p.target())
                    .isEqualTo(
                        (1 + Math.signum(toy.trueReturn(p.first()) - toy.trueReturn(p.second())))
                            / 2));
  }

  @Test
  void openQuestionsSkipsAndRetractionsNeverDeriveAFalseLabel() {
    Toy toy = toy(4);
    Session session = toy.session("impec", 400);
    Teacher oracle = toy.teacher(TeacherPreset.ORACLE);
    Toy.askUpTo(200, session, oracle);
    session.fit();
    var random = new SplittableRandom(5);
    while (session.log().asked() < 400) {
      session.ask(1);
      for (Exchange exchange : session.log().exchanges().subList(200, session.log().asked())) {
        int id = exchange.question().id();
        if (exchange.choice() == null && random.nextInt(3) > 0) {
          session.answer(
              id,
              "",
              random.nextInt(15) == 0 ? Choice.SKIP : oracle.answer(exchange.question()),
              "");
        } else if (exchange.choice() != null
            && id > session.log().asked() - 4
            && random.nextInt(15) == 0) {
          session.undo(id, "");
        }
      }
    }
    assertThat(session.log().exchanges().subList(200, 400))
        .anyMatch(exchange -> exchange.question().note().equals(Proposal.RANDOM));
    assertThat(new ChainHistory(session.log().exchanges()).derived())
        .hasSizeGreaterThan(50)
        .allSatisfy(
            p ->
                assertThat(p.target())
                    .isEqualTo(
                        (1 + Math.signum(toy.trueReturn(p.first()) - toy.trueReturn(p.second())))
                            / 2));
  }

  @Test
  void informationGainIsTheEntropyOfTheMeanLessTheMeanEntropy() {
    double[] clip = {0.3, 2, -1};
    double[][] buckets = {{1, 1.5, 2}, {0, -0.5, 0.2}};
    double[] mean = new double[3];
    double meanEntropy = 0;
    for (int s = 0; s < 3; s++) {
      double top = BradleyTerry.probability(clip[s] - buckets[0][s]);
      double bottom = BradleyTerry.probability(clip[s] - buckets[1][s]);
      double[] weights = {top, (1 - top) * bottom, 1 - bottom};
      for (int position = 0; position < 3; position++) {
        double p = weights[position] / DoubleStream.of(weights).sum();
        mean[position] += p / 3;
        meanEntropy -= p * Math.log(p) / 3;
      }
    }
    assertThat(RankInformation.gain(clip, buckets))
        .isCloseTo(
            -DoubleStream.of(mean).map(p -> p * Math.log(p)).sum() - meanEntropy, within(1e-12));
  }
}
