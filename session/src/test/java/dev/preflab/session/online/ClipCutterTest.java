package dev.preflab.session.online;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.Episode;
import dev.preflab.rl.SimulatorBatch;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.Transition;
import dev.preflab.tasks.classic.Doorway;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ClipCutterTest {
  private static final Spaces SPACES = new Doorway().spaces();

  private final ClipOrigins origins = new ClipOrigins();
  private final ClipCutter cutter = new ClipCutter(SPACES, 2, 4, 1000, origins);
  private final Transition outcome = new Transition(2, 1);

  private ReplayableEpisodes open(ReplayableEpisodes.Tape saved) {
    var episodes =
        new ReplayableEpisodes(SimulatorBatch.of(Doorway::new).open(2), 100, cutter, saved);
    episodes.reset(new Seeds(1), outcome.observations());
    return episodes;
  }

  @Test
  void aTerminationCutsAClipShortAndNothingFollowsIt() {
    try (ReplayableEpisodes episodes = open(null)) {
      IntStream.range(0, 5).forEach(_ -> episodes.step(new float[] {1, 0}, outcome));
    }
    assertThat(outcome.terminated()).containsExactly(true, false);
    Map<String, Clip> clips =
        cutter.take().stream().collect(Collectors.toMap(origins::name, clip -> clip));
    assertThat(clips).containsOnlyKeys("0@0", "1@0", "0@4");
    Clip last = clips.get("0@4");
    assertThat(last.length()).isEqualTo(1);
    assertThat(last.ending()).isEqualTo(Episode.End.TERMINATED);
    assertThat(last.episode().before().observations().row(0)).containsExactly(2);
    assertThat(origins.trueReturn(last)).isEqualTo(-1);
  }

  @Test
  void anEpisodeThatIsCutOffBeforeAClipIsFullIsAClip() {
    var longer = new ClipCutter(SPACES, 2, 150, 1000, origins);
    try (var episodes =
        new ReplayableEpisodes(SimulatorBatch.of(Doorway::new).open(2), 110, longer, null)) {
      episodes.reset(new Seeds(1), outcome.observations());
      IntStream.range(0, 450).forEach(_ -> episodes.step(new float[2], outcome));
    }

    // The tape ends after 440 steps, and the stubs that it leaves are none.
    assertThat(longer.take())
        .hasSize(8)
        .allMatch(clip -> clip.length() == 100 && clip.ending() == Episode.End.CUT_OFF);
  }

  @Test
  void aTapeLeadsBackToTheSameMomentAcrossItsEnd() {
    var random = new SplittableRandom(1);
    try (ReplayableEpisodes episodes = open(null)) {
      IntStream.range(0, 450)
          .forEach(_ -> episodes.step(new float[] {random.nextInt(2), random.nextInt(2)}, outcome));
      float[] reached = outcome.observations().clone();
      assertThat(episodes.tape().steps()).isEqualTo(50);
      try (ReplayableEpisodes resumed = open(episodes.tape())) {
        assertThat(outcome.observations()).isEqualTo(reached);
        assertThat(resumed.tape()).usingRecursiveComparison().isEqualTo(episodes.tape());
      }
    }
  }
}
