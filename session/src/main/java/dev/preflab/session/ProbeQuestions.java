package dev.preflab.session;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.probes.Exploit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Asks about a reward's exploits, each once, in at most a quarter of the questions. */
final class ProbeQuestions {
  static final String NOTE = "probe";

  /** One answer may be a slip. */
  private static final int ENOUGH_SUPPORT = 2;

  private final Deque<Exploit> exploits;

  ProbeQuestions(List<Exploit> found) {
    exploits =
        found.stream()
            .filter(exploit -> exploit.support() < ENOUGH_SUPPORT && !exploit.against().isEmpty())
            .collect(Collectors.toCollection(ArrayDeque::new));
  }

  /** Returns the clips of some questions of this size: a probe, and logged clips beside it. */
  List<List<Clip>> take(List<Exchange> log, int most, int size) {
    int asked =
        (int)
            log.stream()
                .filter(exchange -> exchange.question().clips().stream().anyMatch(Clip::isMadeUp))
                .count();
    List<List<Clip>> questions = new ArrayList<>();
    while (!exploits.isEmpty()
        && questions.size() < most
        && 4 * (asked + questions.size()) < log.size() - 3) {
      Exploit exploit = exploits.remove();
      List<Clip> against = new ArrayList<>(exploit.against());
      Collections.rotate(against, -(asked + questions.size()));
      questions.add(
          Stream.concat(Stream.of(exploit.probe().clip()), against.stream()).limit(size).toList());
    }
    return questions;
  }
}
