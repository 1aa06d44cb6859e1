package dev.preflab.core;

import static dev.preflab.core.BadInputException.require;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartnerTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4})
  void bothJobsAreDoneOnceWhenTheCallReturns(int threads) {
    int[] counts = new int[2];
    Threads.run(
        threads,
        () -> {
          try (Partner partner = Partner.recruit()) {
            for (int round = 1; round <= 20_000; round++) {
              partner.both(() -> counts[0]++, () -> counts[1]++);
              assertThat(counts).containsOnly(round);
            }
          }
          return null;
        });
  }

  @Test
  void aFailureOnTheOtherThreadReachesTheCaller() {
    assertThatThrownBy(
            () ->
                Threads.run(
                    2,
                    () -> {
                      Thread caller = Thread.currentThread();
                      try (Partner partner = Partner.recruit()) {
                        while (true) {
                          partner.both(
                              Thread::yield,
                              () -> require(Thread.currentThread().equals(caller), "elsewhere"));
                        }
                      }
                    }))
        .hasRootCauseMessage("elsewhere");
  }
}
