package dev.preflab.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Question;
import dev.preflab.preferences.loop.Teacher;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Simulator;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.Evidence;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreflabTest {
  private static final Teacher HEIGHT = Script.asTeacher((observation, _) -> observation[0]);

  @TempDir Path folder;
  private final Episodes episodes = Episodes.withColumns("height", "noise");
  private final List<Clip> clips = new ArrayList<>();

  PreflabTest() {
    var random = new SplittableRandom(0);
    for (int i = 0; i < 60; i++) {
      float[][] steps = new float[5][];
      Arrays.setAll(steps, _ -> new float[] {random.nextFloat(), random.nextFloat()});
      clips.add(episodes.add(steps));
    }
  }

  private static void assertFollowsHeight(Reward reward) {
    float[] corners = reward.ofSteps(new float[][] {{0.1f, 0.1f}, {0.1f, 0.9f}, {0.9f, 0.1f}});
    assertThat(corners[2] - corners[0]).isGreaterThan(3 * Math.abs(corners[1] - corners[0]));
  }

  @Test
  void learnsFromATeacherWithinItsBudget() {
    int[] asked = {0};
    Teacher counted =
        question -> {
          asked[0]++;
          return HEIGHT.answer(question);
        };
    assertFollowsHeight(Preflab.withDefaults().learn(episodes, counted, 40));
    assertThat(asked[0]).isEqualTo(40);
  }

  @Test
  void learnsFromAnswersAndComesBackFromDisk() {
    List<Preference> answers =
        IntStream.range(1, clips.size())
            .mapToObj(i -> new Question(i, clips.get(i - 1), clips.get(i), ""))
            .flatMap(q -> Preference.of(q.first(), q.second(), HEIGHT.answer(q)).stream())
            .toList();
    Reward reward = Preflab.withDefaults().learn(episodes, answers);
    assertFollowsHeight(reward);

    Path out = folder.resolve("new/reward");
    reward.save(out);
    float[] step = {0.3f, 0.6f};
    assertThat(Reward.load(out).of(step)).isEqualTo(reward.of(step));
    assertThat(Evidence.load(out).data().preferences()).hasSameSizeAs(answers);
    assertThatThrownBy(() -> reward.save(out)).hasMessageContaining("already holds");
  }

  @Test
  void aPolicyFollowsTheLearnedRewardAndNotTheEnvironments() {
    Preflab preflab = Preflab.withDefaults().set("ppo.learning-rate", 0.003);
    Reward reward = preflab.learn(preflab.record(Lift::new, 40), HEIGHT, 30);
    LearnedPolicy policy = preflab.train(Lift::new, reward, 6000);
    assertThat(policy.act(0)).containsExactly(1);
    assertThat(preflab.record(Lift::new, policy, 3).list()).hasSize(3);
    Reward other = preflab.method("baseline").learn(episodes, HEIGHT, 4);
    assertThatThrownBy(() -> preflab.train(Lift::new, other, 1))
        .hasMessageContaining("has no column 'height'");
  }

  @Test
  void learnsFromImages() {
    var images = Episodes.of(Spaces.ofImages(List.of(32, 32), new ActionSpace.None()));
    for (int i = 0; i < 32; i++) {
      images.add(new float[][] {grey(8 * i)});
    }
    Reward reward = Preflab.withDefaults().learn(images, HEIGHT, 30);
    assertThat(reward.of(grey(220))).isGreaterThan(reward.of(grey(20)));
    assertThatThrownBy(() -> images.add(new float[][] {grey(0.5f)}))
        .hasMessageContaining("not a whole number from 0 to 255");
  }

  private static float[] grey(float level) {
    float[] pixels = new float[32 * 32];
    Arrays.fill(pixels, level);
    return pixels;
  }

  @Test
  void badInputIsNamed() {
    assertThatThrownBy(() -> episodes.add(new float[][] {{1, 2}, {1}}))
        .hasMessage("step 1: the observation has 1 values, not 2");
    assertThatThrownBy(() -> episodes.add(new float[][] {{1, Float.NaN}}))
        .hasMessage("step 0: value 1 of the observation is NaN");
    assertThatThrownBy(
            () -> Episodes.of(new Lift().spaces()).add(new float[][] {{0}}, new float[][] {{2}}))
        .hasMessageContaining("not an index of [down, up]");
    assertThatThrownBy(() -> Preflab.withDefaults().set("ppo.gama", 1).learn(episodes, HEIGHT, 9))
        .hasMessageContaining("did you mean 'ppo.gamma'");
    Clip foreign = Episodes.withColumns("height", "noise").add(new float[][] {{0, 0}});
    var answer = new Preference(foreign, clips.getFirst(), 1);
    assertThatThrownBy(() -> Preflab.withDefaults().learn(episodes, List.of(answer)))
        .hasMessageContaining("not from these episodes");
    assertThat(episodes.list()).hasSize(60);
  }

  /** Its own reward is for going down. */
  private static final class Lift implements Simulator {
    private int floor;

    @Override
    public Spaces spaces() {
      return Spaces.of(List.of("floor"), new ActionSpace.Discrete(List.of("down", "up")));
    }

    @Override
    public int timeLimit() {
      return 8;
    }

    @Override
    public void reset(RandomGenerator random) {
      floor = 0;
    }

    @Override
    public double step(float[] actions, int from, RandomGenerator random) {
      floor += actions[from] == 1 ? 1 : -1;
      return -floor;
    }

    @Override
    public void observe(float[] target, int at) {
      target[at] = floor;
    }
  }
}
