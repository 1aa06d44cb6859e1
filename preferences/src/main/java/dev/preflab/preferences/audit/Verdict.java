package dev.preflab.preferences.audit;

import dev.preflab.core.Figures;
import dev.preflab.preferences.probes.Exploit;
import java.util.Optional;
import java.util.stream.Collectors;

/** Whether to trust a reward, why, and what to do next. */
public record Verdict(Level level, String reason, Step step) {
  /** A judge who sees less than this share of their best earned would not be content. */
  static final double SAFE_SHARE = 0.7;

  /** Over all the wishes that the answers allow for, a few may be failed, but not many. */
  private static final double SAFE_MEAN_SHARE = 0.8;

  /** Lower than this, a policy has enough better things to do. */
  private static final double TEMPTING = 0.8;

  private static final double LOST_SHARE = 0.5;
  private static final double LEAST_PREDICTABLE = 0.7;

  /** With fewer answers, a fit that looks good may be luck. */
  private static final int FEW_ANSWERS = 20;

  /** With this many, a pattern in the columns would have shown. */
  private static final int MANY_ANSWERS = 80;

  /** How far a reward can be trusted. */
  public enum Level {
    USABLE,
    ASK_MORE,
    DO_NOT_USE
  }

  /** What to do next. */
  public enum Step {
    EXPORT,
    ASK,
    LEARN_A_FORMULA,
    ADD_COLUMNS
  }

  /** Returns the verdict of the gravest finding. */
  public static Verdict of(Audit audit) {
    Audit.Rivalry rivalry = audit.rivalry();
    if (audit.decisive() < FEW_ANSWERS && audit.demonstrated()) {
      return ask(
          "Demonstrations show what changes while the task is done, and not which of that is wanted.");
    }
    if (audit.decisive() < FEW_ANSWERS) {
      return ask(
          "Only %d of the answers prefer one clip to another, which is too few to tell a pattern from luck."
              .formatted(audit.decisive()));
    }
    if (!audit.explained()) {
      return audit.decisive() < MANY_ANSWERS
          ? ask(
              "These inputs do not explain the answers so far: nothing found in them beats chance.")
          : new Verdict(
              Level.DO_NOT_USE,
              "These inputs do not explain the answers: nothing found in them beats chance. The raters may judge by something that the columns lack.",
              Step.ADD_COLUMNS);
    }
    if (rivalry.likelyShare() < LOST_SHARE) {
      return new Verdict(
          Level.DO_NOT_USE,
          "A policy would go astray: choosing by this reward earns %s of what the answers point to."
              .formatted(percent(rivalry.likelyShare())),
          Step.LEARN_A_FORMULA);
    }
    if (audit.endingUnseen()) {
      return ask(
          "Episodes can end, and no answer shows an ending, so nothing says whether to seek one or to avoid it.");
    }
    Optional<Exploit> exploit = rivalry.exploits().stream().filter(Verdict::stands).findFirst();
    if (exploit.isPresent()) {
      return ask(
          "A policy might settle for %s: the reward ranks that above %s of the logged clips, and no answer vouches for it."
              .formatted(exploit.get().kind(), percent(exploit.get().beats())));
    }
    if (!audit.suspects().isEmpty()) {
      return ask(
          "The reward relies on %s, yet the answers fit about as well without, so a policy may chase that for nothing."
              .formatted(
                  audit.suspects().stream()
                      .map(Audit.Feature::name)
                      .limit(4)
                      .collect(Collectors.joining(", "))));
    }
    if (rivalry.likelyShare() < SAFE_SHARE || rivalry.doubtfulShare() < SAFE_MEAN_SHARE) {
      return ask(
          "The answers still allow for other wishes, under which this reward can be expected to earn only %s of the best."
              .formatted(percent(Math.min(rivalry.likelyShare(), rivalry.doubtfulShare()))));
    }
    if (rivalry.predictable() < LEAST_PREDICTABLE) {
      return ask(
          "It can be expected to predict only %s of the raters' answers, so they may want something that it lacks."
              .formatted(percent(rivalry.predictable())));
    }
    return new Verdict(
        Level.USABLE,
        audit.regions().isEmpty()
            ? "It explains the answers, no probe exploits it, and over the wishes that they allow for it can be expected to earn %s of the best."
                .formatted(percent(rivalry.doubtfulShare()))
            : "It predicts %s of held-out answers. Pictures get no probes, so check where it looks."
                .formatted(percent(rivalry.predictable())),
        Step.EXPORT);
  }

  /** Only steps that could follow each other count against a reward. */
  static boolean stands(Exploit exploit) {
    return exploit.probe().consistent() && exploit.support() < 1 && exploit.beats() >= TEMPTING;
  }

  private static Verdict ask(String reason) {
    return new Verdict(Level.ASK_MORE, reason, Step.ASK);
  }

  private static String percent(double share) {
    return Figures.percent(Math.max(0, share));
  }
}
