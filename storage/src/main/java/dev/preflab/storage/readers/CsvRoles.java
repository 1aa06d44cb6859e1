package dev.preflab.storage.readers;

import dev.preflab.storage.csv.CsvTable;
import dev.preflab.storage.csv.CsvText;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What each column of an episode CSV is for. An absent one has the position -1.
 *
 * @param unused the named columns that tell the time or give the true return away
 */
record CsvRoles(
    int episode,
    int step,
    int reward,
    int terminated,
    int truncated,
    List<Integer> observations,
    List<Integer> actions,
    List<String> unused) {
  private static final String[] EPISODE = {
    "episode",
    "episode_id",
    "episode_index",
    "episode_number",
    "ep",
    "ep_id",
    "trajectory",
    "trajectory_id",
    "traj",
    "traj_id"
  };
  private static final String[] STEP = {"step", "step_index", "step_id", "timestep", "time_step"};
  private static final String[] REWARD = {"reward", "rewards", "true_reward", "env_reward", "rew"};
  private static final String[] TERMINATED = {
    "terminated", "terminal", "terminals", "terminations", "done", "dones"
  };
  private static final String[] TRUNCATED = {"truncated", "truncations", "timeout", "timeouts"};

  /** The names that mark the header. Others, such as "done", also turn up as values. */
  static final Set<String> HEADER_MARKS =
      Stream.of(EPISODE, STEP).flatMap(Stream::of).collect(Collectors.toUnmodifiableSet());

  private static final Set<String> KEYWORDS =
      Stream.of(EPISODE, STEP, REWARD, TERMINATED, TRUNCATED, new String[] {Recording.ACTION})
          .flatMap(Stream::of)
          .collect(Collectors.toUnmodifiableSet());

  private static final Pattern ACTION = Pattern.compile("actions?([_\\[\\d].*)?");
  private static final Pattern INDEX = Pattern.compile("|unnamed:_\\d+(_\\d+)?");
  private static final Pattern CLOCK =
      Pattern.compile(
          "(.+_)?time_?stamp.*|(wall_?|sim_|unix_|date_?|elapsed_)?time(_?[(\\[]?(s|sec|secs|seconds|ms|us|ns|utc)[)\\]]?)?"
              + "|date|ts|seconds|elapsed|index|global_step|frame(_?(index|idx|id|number|num|no))?");
  private static final Pattern RETURN =
      Pattern.compile(
          "(episode_|ep_|total_|true_|cum_|cumulative_|discounted_|next_)?(rewards?|returns?)(_to_go|_sum|_total)?");

  /** A small t is the time, but a capital one is often a temperature. */
  static boolean isNeverAnInput(String name) {
    String key = CsvText.key(name);
    return name.equals("t")
        || KEYWORDS.contains(key)
        || CLOCK.matcher(key).matches()
        || RETURN.matcher(key).matches();
  }

  static CsvRoles of(CsvTable table) {
    var roles =
        new CsvRoles(
            table.find(EPISODE),
            table.find(STEP),
            table.find(REWARD),
            table.find(TERMINATED),
            table.find(TRUNCATED),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>());
    List<Integer> taken =
        List.of(roles.episode, roles.step, roles.reward, roles.terminated, roles.truncated);
    for (int column = 0; column < table.names().size(); column++) {
      String name = table.names().get(column);
      String key = CsvText.key(name);
      if (taken.contains(column) || INDEX.matcher(key).matches()) {
        continue;
      }
      if (ACTION.matcher(key).matches()) {
        roles.actions.add(column);
      } else if (isNeverAnInput(name)) {
        roles.unused.add(name);
      } else {
        roles.observations.add(column);
      }
    }
    return roles;
  }
}
