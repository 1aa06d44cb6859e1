package dev.preflab.storage.readers;

import dev.preflab.storage.csv.CsvText;
import java.util.regex.Pattern;

/**
 * The names of flags, clocks and sums of the reward. Episodes' keys leave these columns out, so a
 * name added here would part stored answers from their episodes: add it to {@link NonInputs}.
 */
public final class Bookkeeping {
  private static final Pattern KEYWORD =
      Pattern.compile(
          "episode(_id|_index|_number)?|(ep|trajectory|traj)(_id)?|step(_index|_id)?|time_?step|env_reward|rew|action"
              + "|terminated|terminals?|terminations|dones?|truncated|truncations|timeouts?");
  private static final Pattern CLOCK =
      Pattern.compile(
          "(.+_)?time_?stamp.*|(wall_?|sim_|unix_|date_?|elapsed_)?time(_?[(\\[]?(s|sec|secs|seconds|ms|us|ns|utc)[)\\]]?)?"
              + "|date|ts|seconds|elapsed|index|global_step|frame(_?(index|idx|id|number|num|no))?");
  private static final Pattern RETURN =
      Pattern.compile(
          "(episode_|ep_|total_|true_|cum_|cumulative_|discounted_|next_)?(rewards?|returns?)(_to_go|_sum|_total)?");

  private Bookkeeping() {}

  /** A small t is the time, but a capital one is often a temperature. */
  public static boolean includes(String name) {
    String key = CsvText.key(name);
    return name.equals("t")
        || KEYWORD.matcher(key).matches()
        || CLOCK.matcher(key).matches()
        || RETURN.matcher(key).matches();
  }
}
