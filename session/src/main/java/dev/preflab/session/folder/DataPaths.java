package dev.preflab.session.folder;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Settings;
import dev.preflab.storage.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/** The files and folders of episodes that a command reads: the key {@code data}. */
public record DataPaths(List<Path> paths) {
  public static final String KEY = "data";
  private static final int MOST_NAMED = 3;

  public static DataPaths from(Settings settings) {
    DataPaths data =
        parse(settings.get(KEY, "", "The file or folder of episodes; several are a JSON list."));
    require(!data.paths.isEmpty(), "name the file or folder of episodes to learn from");
    return data;
  }

  /** Reads the value of a key that names any number of paths. */
  public static DataPaths parse(String setting) {
    try {
      return new DataPaths(
          setting.isEmpty()
              ? List.of()
              : setting.startsWith("[\"")
                  ? Stream.of(Json.MAPPER.readValue(setting, String[].class)).map(Path::of).toList()
                  : List.of(Path.of(setting)));
    } catch (JacksonException e) {
      throw new BadInputException("expected a path, or a JSON list of paths, not " + setting, e);
    }
  }

  /** Returns the value of the key that names these paths. */
  public static String setting(List<Path> paths) {
    return paths.isEmpty()
        ? ""
        : paths.size() == 1
            ? paths.getFirst().toString()
            : Json.MAPPER.writeValueAsString(paths.stream().map(Path::toString).toList());
  }

  /** Returns a short name for the data. */
  public String name() {
    return paths.stream()
        .map(path -> String.valueOf(path.toAbsolutePath().normalize().getFileName()))
        .limit(MOST_NAMED)
        .collect(Collectors.joining(", ", "", paths.size() > MOST_NAMED ? " and more" : ""));
  }

  /** Returns the same paths in a form that any working folder finds. */
  public DataPaths absolute() {
    return new DataPaths(paths.stream().map(path -> path.toAbsolutePath().normalize()).toList());
  }
}
