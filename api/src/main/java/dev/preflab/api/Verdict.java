package dev.preflab.api;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.preflab.session.reward.Advice;

/**
 * Whether to trust a reward.
 *
 * @param verdict {@code usable}, {@code ask-more} or {@code do-not-use}
 * @param nextStep a command that can be pasted into a shell
 */
public record Verdict(String verdict, String reason, String nextStep) {
  Verdict(Advice advice) {
    this(advice.verdict(), advice.reason(), advice.nextStep());
  }

  @JsonIgnore
  public boolean isUsable() {
    return verdict.equals("usable");
  }
}
