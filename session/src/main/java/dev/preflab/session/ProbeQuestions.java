package dev.preflab.session;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Proposal;
import dev.preflab.preferences.probes.Exploit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;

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

  List<Proposal> take(List<Exchange> log, int most) {
    int asked =
        (int)
            log.stream()
                .filter(exchange -> exchange.question().clips().stream().anyMatch(Clip::isMadeUp))
                .count();
    List<Proposal> proposals = new ArrayList<>();
    while (!exploits.isEmpty()
        && proposals.size() < most
        && 4 * (asked + proposals.size()) < log.size() - 3) {
      Exploit exploit = exploits.remove();
      proposals.add(
          new Proposal(
              exploit.probe().clip(),
              exploit.against().get((asked + proposals.size()) % exploit.against().size()),
              NOTE));
    }
    return proposals;
  }
}
