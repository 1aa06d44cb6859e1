package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.storage.Failures;
import dev.preflab.storage.Json;
import dev.preflab.storage.arrays.ParquetFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** A LeRobot dataset's list of episodes, with the files that hold each one. */
final class LeRobotEpisodes {
  /** An episode as the metadata lists it. Its videos may not exist. */
  record Entry(int index, int length, Path data, List<VideoReference> videos) {}

  private LeRobotEpisodes() {}

  static List<Entry> list(LeRobotInfo info) {
    Stream<Entry> entries = info.sharesFiles() ? fromParquet(info) : fromJsonLines(info);
    return entries.sorted(Comparator.comparingInt(Entry::index)).toList();
  }

  private static Stream<Entry> fromJsonLines(LeRobotInfo info) {
    Path file = info.root().resolve("meta/episodes.jsonl");
    Container.refusePointer(file);
    try (var lines = Json.MAPPER.readerFor(JsonNode.class).<JsonNode>readValues(file)) {
      return lines.readAll().stream()
          .map(
              line -> {
                int index = line.path("episode_index").asInt(-1);
                require(index >= 0, file + ": a line has no 'episode_index'");
                Function<String, Map<String, Object>> place =
                    camera ->
                        Map.of(
                            "episode_chunk",
                            index / info.chunkSize(),
                            "episode_index",
                            index,
                            "video_key",
                            camera);
                return new Entry(
                    index,
                    line.path("length").asInt(-1),
                    info.path("data_path", place.apply("")),
                    info.cameras().stream()
                        .map(
                            camera ->
                                new VideoReference(
                                    camera,
                                    info.path("video_path", place.apply(camera)),
                                    0,
                                    info.fps()))
                        .toList());
              });
    } catch (JacksonException e) {
      throw Failures.cannotRead(file, e);
    }
  }

  private static Stream<Entry> fromParquet(LeRobotInfo info) {
    return chunkedFiles(info.root().resolve("meta/episodes")).stream()
        .flatMap(
            file -> {
              Container.refusePointer(file);
              return ParquetFile.read(file, table -> entries(info, table)).stream();
            });
  }

  private static List<Entry> entries(LeRobotInfo info, ParquetFile table) {
    double[] indexes = numbers(table, "episode_index");
    double[] lengths = numbers(table, "length");
    IntFunction<Path> data = paths(info, table, "data", "data_path", "");
    List<IntFunction<VideoReference>> cameras = new ArrayList<>();
    for (String camera : info.cameras()) {
      String prefix = "videos/" + camera;
      if (table.has(prefix + "/from_timestamp")) {
        IntFunction<Path> video = paths(info, table, prefix, "video_path", camera);
        double[] starts = numbers(table, prefix + "/from_timestamp");
        cameras.add(row -> new VideoReference(camera, video.apply(row), starts[row], info.fps()));
      }
    }
    return IntStream.range(0, indexes.length)
        .mapToObj(
            row ->
                new Entry(
                    (int) indexes[row],
                    (int) lengths[row],
                    data.apply(row),
                    cameras.stream().map(camera -> camera.apply(row)).toList()))
        .toList();
  }

  private static IntFunction<Path> paths(
      LeRobotInfo info, ParquetFile table, String prefix, String field, String camera) {
    double[] chunks = numbers(table, prefix + "/chunk_index");
    double[] files = numbers(table, prefix + "/file_index");
    return row ->
        info.path(
            field,
            Map.of(
                "chunk_index",
                (long) chunks[row],
                "file_index",
                (long) files[row],
                "video_key",
                camera));
  }

  /** Returns the Parquet files in the folders of a folder. */
  static List<Path> chunkedFiles(Path folder) {
    return Folders.list(folder).stream()
        .filter(Files::isDirectory)
        .flatMap(chunk -> Folders.list(chunk).stream())
        .filter(file -> file.getFileName().toString().matches("[^.].*\\.parquet"))
        .toList();
  }

  /** Reads a column of indexes or times, of which none may be missing. */
  static double[] numbers(ParquetFile table, String name) {
    double[] values = table.array(name, 1).values();
    require(
        DoubleStream.of(values).noneMatch(Double::isNaN),
        table.placeOf(name) + ": a value is missing");
    return values;
  }
}
