package dev.preflab.preferences.strategies;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Beliefs;
import dev.preflab.preferences.loop.Question;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.session.Schedule;
import dev.preflab.session.Session;
import dev.preflab.session.Toy;
import dev.preflab.session.log.AnswerLog;
import dev.preflab.session.source.DatasetClips;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BestPairsTest {
  private static final int OPENING = 8;

  @ParameterizedTest
  @ValueSource(strings = {"infogain", "volume-removal"})
  void asksTheBestNewPairsAmongTheOpeningClips(String method) {
    PairScore score =
        method.equals("infogain") ? PairScore::informationGain : PairScore::volumeRemoval;
    RandomGenerator random = new SplittableRandom(5);
    List<Clip> pool =
        Stream.generate(
                () ->
                    new Rows.Floats(new float[] {random.nextFloat(), random.nextFloat()}, 0, 2, 1))
            .map(rows -> Clip.whole(new Episode(rows, new Rows.Floats(new float[2], 0, 2, 1))))
            .limit(40)
            .toList();
    Spaces spaces = Spaces.of(List.of("x"), new ActionSpace.Discrete(List.of("only")));
    Recipe recipe = Methods.named(method).recipe(Settings.defaults());
    var data =
        new Dataset(
            spaces,
            pool.stream()
                .map(clip -> new RecordedEpisode("", clip.episode(), null, null))
                .toList());
    var session =
        new Session(
            recipe,
            new DatasetClips("", data, pool),
            AnswerLog.inMemory(),
            Schedule.of(recipe.pacing(), 2 * OPENING),
            new Seeds(0));
    Toy.askUpTo(OPENING, session, _ -> Choice.FIRST);
    session.fit();
    var beliefs = new Beliefs(session.model().orElseThrow());
    Set<Set<Clip>> opening =
        session.trainingSet().preferences().stream()
            .map(p -> Set.of(p.first(), p.second()))
            .collect(Collectors.toSet());
    List<Clip> clips = Preference.clipsOf(session.trainingSet().preferences());
    Set<Set<Clip>> open = new HashSet<>();
    clips.forEach(
        a -> clips.stream().filter(b -> !a.equals(b)).forEach(b -> open.add(Set.of(a, b))));
    open.removeAll(opening);
    ToDoubleFunction<Set<Clip>> worth =
        pair -> {
          double[][] returns = beliefs.returns(List.copyOf(pair));
          return score.of(returns[0], returns[1]);
        };

    List<Question> asked = Stream.of(session.ask(3), session.ask(5)).flatMap(List::stream).toList();
    assertThat(asked)
        .extracting(question -> Set.of(question.first(), question.second()))
        .isEqualTo(
            open.stream().sorted(Comparator.comparingDouble(worth).reversed()).limit(8).toList());
  }
}
