package dev.preflab.session.catalogue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.session.offline.Expert;
import dev.preflab.session.offline.OfflineRun;
import org.junit.jupiter.api.Test;

class FingerprintTest {
  @Test
  void aRunsCodeIsAllThatItReaches() {
    assertThat(Fingerprint.classesUsedBy(OfflineRun.class).keySet())
        .contains(
            "dev/preflab/session/reward/LearnedReward",
            "dev/preflab/session/policy/TrainedPolicy",
            "dev/preflab/preferences/explanations/LaplaceFit",
            "dev/preflab/nn/VectorKernels");
  }

  @Test
  void anExpertOutlivesChangesToTheMethods() {
    assertThat(Fingerprint.classesUsedBy(Expert.class).keySet())
        .contains("dev/preflab/rl/ppo/PpoUpdate")
        .noneMatch(name -> name.contains("preferences"));
  }
}
