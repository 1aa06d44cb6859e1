import dev.preflab.core.Progress;
import dev.preflab.core.Settings;
import dev.preflab.core.Threads;
import dev.preflab.experiments.offline.RunJob;
import java.util.HashMap;
import java.util.Map;

/** For startup.py: makes a run once to warm Java up, then prints the seconds of each repeat. */
final class WarmRuns {
  /** Takes the number of repeats, then options of {@code run} that are also keys. */
  static void main(String[] args) {
    Map<String, String> keys = new HashMap<>();
    for (int i = 1; i < args.length; i += 2) {
      keys.put(args[i].substring("--".length()), args[i + 1]);
    }
    for (int repeat = 0; repeat <= Integer.parseInt(args[0]); repeat++) {
      RunJob.Result result =
          Threads.run(
              Threads.available(), () -> RunJob.run(new Settings(keys), null, Progress.NONE));
      if (repeat > 0) {
        IO.println(result.seconds());
      }
    }
  }
}
