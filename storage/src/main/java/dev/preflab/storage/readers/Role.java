package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.storage.csv.CsvText;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What an array or a column that is neither observation nor action is for, told from its name. */
@SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
enum Role {
  EPISODE(
      "episode",
      "episode_id",
      "episode_index",
      "episode_number",
      "ep",
      "ep_id",
      "trajectory",
      "trajectory_id",
      "traj",
      "traj_id",
      "(episode|ep|eps|trajectory|traj|rollout|demo)_?(ids?|idxs?|index|indices|num|no|nr|name)|episodes|rollout"),
  /** One of several copies of an environment, each of which may count its episodes from 0. */
  STREAM("(env|worker|run|agent)(_?(id|idx|index))?|seed"),
  STEP(
      "step",
      "step_index",
      "step_id",
      "timestep",
      "time_step",
      "step_(idx|num|number|no)|(episode|ep)_step"),
  REWARD("reward", "rewards", "true_reward", "env_reward", "rew", "rews", "next_reward"),
  TERMINATED("((next|infos?)_)?(is_)?(termin(als?|ateds?|ations?)|terms?)"),
  TRUNCATED("((next|infos?)_)?(is_|time_?limit_)?(trunc(s|ateds?|ations?)?|time_?outs?|timed_out)"),
  /** Terminated or truncated. */
  DONE("((next|infos?)_)?(is_|episode_)?dones?"),
  NOT_TERMINATED("not_(dones?|terminals?)|non_?terminals?"),
  FIRST("is_(first|start|init)|firsts|(is_)?(episode|ep)_(starts?|begins?)|(is_)?new_episode"),
  LAST("is_last|episode_terminals?|(is_)?(episode|ep)_ends?|end_of_episode|dones_float");

  static final Set<Role> FLAGS = Collections.unmodifiableSet(EnumSet.range(TERMINATED, LAST));

  /** In order of preference. */
  private final List<Pattern> spellings;

  Role(String... spellings) {
    this.spellings = Stream.of(spellings).map(Pattern::compile).toList();
  }

  static Optional<Role> of(String name) {
    String key = keyOf(name);
    return Stream.of(values())
        .filter(
            role -> role.spellings.stream().anyMatch(spelling -> spelling.matcher(key).matches()))
        .findFirst();
  }

  /** Returns the role of each name that is a flag's. */
  static Map<String, Role> flagsAmong(Collection<String> names) {
    Map<String, Role> flags = new LinkedHashMap<>();
    names.forEach(
        name -> of(name).filter(FLAGS::contains).ifPresent(role -> flags.put(name, role)));
    return flags;
  }

  private static String keyOf(String name) {
    return CsvText.key(name.replace('/', '_'));
  }

  /** Returns the name that best fits this role, and throws if two fit alike. */
  Optional<String> among(Collection<String> names, Path file) {
    Map<String, List<String>> byKey =
        names.stream()
            .collect(Collectors.groupingBy(Role::keyOf, LinkedHashMap::new, Collectors.toList()));
    for (Pattern spelling : spellings) {
      for (var alike : byKey.entrySet()) {
        if (spelling.matcher(alike.getKey()).matches()) {
          require(
              alike.getValue().size() == 1,
              file + ": two columns are named '" + alike.getKey() + "'");
          return Optional.of(alike.getValue().getFirst());
        }
      }
    }
    return Optional.empty();
  }
}
