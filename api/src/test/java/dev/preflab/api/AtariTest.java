package dev.preflab.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.core.Seeds;
import dev.preflab.python.gym.Gym;
import dev.preflab.python.gym.GymSettings;
import dev.preflab.rl.Environment;
import dev.preflab.rl.Transition;
import dev.preflab.storage.SavedModel;
import dev.preflab.testing.Browser;
import dev.preflab.testing.Patience;
import dev.preflab.testing.Shared;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On the real emulator, with the one game whose ROM comes with it. */
class AtariTest {
  private static final String TETRIS = "gym:ALE/Tetris-v5";
  private static final Map<String, String> SHORT =
      Map.of(
          "task",
          TETRIS,
          "budget",
          "8",
          "steps",
          "200",
          "ppo.envs",
          "2",
          "ppo.steps-per-env",
          "32",
          "teach.clip-length",
          "5",
          "teach.rounds",
          "1",
          "teach.pool",
          "8",
          "teach.evaluation-episodes",
          "1",
          "gym.time-limit",
          "100");

  @TempDir Path folder;

  @BeforeEach
  void needPython() {
    Shared.python();
  }

  @Test
  void theScoreIsHiddenAndTheStackRollsOnAfterALostGame() {
    int frame = 84 * 84;
    int drop = 4;
    try (Environment game = new Gym(TETRIS, GymSettings.STANDARD).open(1)) {
      assertThat(game.spaces().observationShape()).containsExactly(4, 84, 84);
      var outcome = new Transition(1, 4 * frame);
      game.reset(new Seeds(1), outcome.observations());
      while (!outcome.terminated()[0]) {
        game.step(new float[] {drop}, outcome);
        assertThat(outcome.truncated()[0]).isFalse();
      }
      assertThat(Arrays.copyOf(outcome.observations(), 3 * frame))
          .isEqualTo(Arrays.copyOfRange(outcome.finalObservations(), frame, 4 * frame));
      assertThat(Arrays.copyOfRange(outcome.observations(), 20 * 84, 20 * 84 + 42))
          .isNotEqualTo(new float[42]);
      for (int row = 8; row < 84; row++) {
        assertThat(Arrays.copyOfRange(outcome.observations(), row * 84 + 42, row * 84 + 84))
            .containsOnly(0);
      }
    }
  }

  @Test
  void aSimulatedTeacherTeachesAndTheRunGoesOn() {
    assertThat(Calls.of(SHORT).teach(folder).queries()).isEqualTo(8);
    assertThat(Calls.of(Map.of("budget", "10")).teach(folder).queries()).isEqualTo(10);
    assertThat(SavedModel.load(folder).model().spaces().holdsImages()).isTrue();
  }

  @Test
  void aRaterWatchesTheScreens() {
    Map<String, String> keys = new HashMap<>(SHORT);
    keys.put("teacher", "human");
    var page = new CompletableFuture<Served>();
    var stopped = new CompletableFuture<Void>();
    try (var browser = new Browser()) {
      var run = Calls.teachPeople(keys, folder, 0, page, _ -> {}, stopped::isDone);
      browser.open(page.join().url());
      Patience.untilTrue(
          "the grey well in both clips",
          () ->
              browser
                  .run(
                      "return [...document.querySelectorAll('#pair canvas')].filter(c => c.width === 84 && c.getContext('2d').getImageData(13, 50, 1, 1).data[0] > 50).length")
                  .equals(2L));
      for (int answer = 1; answer <= 8; answer++) {
        browser.awaitState("asking");
        browser.answer("1");
        browser.awaitText("#count", answer + " of 8");
      }
      assertThat(run.join().queries()).isEqualTo(8);
    } finally {
      stopped.complete(null);
    }
  }
}
