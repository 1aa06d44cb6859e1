import dev.preflab.api.Preflab;
import dev.preflab.core.Threads;

/** For startup.py: makes a run once to warm Java up, then prints the seconds of each repeat. */
final class WarmRuns {
  /** Takes the number of repeats, then options of {@code run} that are also keys. */
  static void main(String[] args) {
    Preflab preflab = Preflab.withDefaults();
    for (int i = 1; i < args.length; i += 2) {
      preflab = preflab.set(args[i].substring("--".length()), args[i + 1]);
    }
    Preflab chosen = preflab;
    for (int repeat = 0; repeat <= Integer.parseInt(args[0]); repeat++) {
      RunResult result = Threads.run(Threads.available(), () -> chosen.run(null));
      if (repeat > 0) {
        IO.println(result.seconds());
      }
    }
  }
}
