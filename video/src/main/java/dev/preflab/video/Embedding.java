package dev.preflab.video;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Progress;
import dev.preflab.core.Sampling;
import dev.preflab.core.Seeds;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.storage.VideoEncoding;
import dev.preflab.storage.csv.CsvText;
import dev.preflab.storage.datasets.LoadedData;
import dev.preflab.storage.readers.VideoReference;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Encodes every episode's videos, and finds or applies the basis of their columns. Only those
 * columns are held in memory.
 */
final class Embedding {
  private static final int FRAMES_AT_ONCE = 64;
  private static final int BASIS_FRAMES = 2048;
  private static final int DISTURBED_EPISODES = 40;
  private static final int DISTURBED_FRAMES = 3;
  private static final int BACKGROUND_FRAMES = 8;

  /** The columns of each block for each episode, and how they were made. */
  record Result(VideoEncoding encoding, List<List<Rows>> blocks) {}

  /**
   * Some frames of an episode, with the file of their features; none if the video could not be
   * read.
   */
  private record Piece(int episode, Stretch stretch, Optional<Path> file) {}

  private final LoadedData data;
  private final List<Episode> episodes;
  private final Features features;
  private final double rate;
  private final Progress progress;

  Embedding(LoadedData data, Features features, double rate, Progress progress) {
    this.data = data;
    episodes = data.dataset().episodes();
    this.features = features;
    this.rate = rate;
    this.progress = progress;
  }

  /** Finds columns for these cameras. An episode whose video cannot be read gets their mean. */
  Result fit(List<String> cameras, int side, Consumer<String> notes) {
    List<VideoEncoding.Block> blocks = new ArrayList<>();
    List<List<Rows>> columns = new ArrayList<>();
    for (String camera : cameras) {
      Set<String> faults = new ConcurrentSkipListSet<>();
      List<Piece> pieces = encode(camera, fault -> faults.add(String.valueOf(fault.getMessage())));
      faults.stream()
          .findFirst()
          .ifPresent(
              first ->
                  notes.accept(
                      "%s; the reward sees nothing in such videos, of which there are %d"
                          .formatted(first, faults.size())));
      List<Path> disturbed = disturb(pieces);
      for (boolean encoded : kinds(features.encoder)) {
        Basis basis =
            Basis.fit(
                camera,
                encoded,
                features.parts(encoded),
                sample(pieces, encoded),
                rows(disturbed.stream(), encoded, 1 + VideoEncoding.Disturbance.values().length));
        blocks.add(basis.block);
        columns.add(columns(pieces, basis));
      }
    }
    return new Result(new VideoEncoding(features.encoder, side, rate, blocks), columns);
  }

  static List<Boolean> kinds(String encoder) {
    return encoder.isEmpty() ? List.of(false) : List.of(false, true);
  }

  /** Gives the columns that a reward was learned with. Every episode must have its videos. */
  Result apply(VideoEncoding encoding) {
    Map<String, List<Piece>> encoded = new HashMap<>();
    return new Result(
        encoding,
        encoding.blocks().stream()
            .map(
                block ->
                    columns(
                        encoded.computeIfAbsent(
                            block.camera(),
                            camera ->
                                encode(
                                    camera,
                                    fault -> {
                                      throw fault;
                                    })),
                        new Basis(block)))
            .toList());
  }

  /** A camera without a name, as in a folder of videos, matches any only one. */
  static Optional<VideoReference> videoOf(String camera, List<VideoReference> videos) {
    return videos.stream()
        .filter(
            video ->
                video.camera().equals(camera)
                    || (videos.size() == 1 && (camera.isEmpty() || video.camera().isEmpty())))
        .findFirst();
  }

  private List<Piece> encode(String camera, Consumer<BadInputException> faults) {
    List<Piece> wanted = new ArrayList<>();
    for (int episode = 0; episode < episodes.size(); episode++) {
      Optional<VideoReference> video = videoOf(camera, data.videosOf(episodes.get(episode)));
      if (video.isEmpty()) {
        faults.accept(
            new BadInputException(
                "episode %s has no video%s"
                    .formatted(
                        CsvText.quote(data.dataset().recorded().get(episode).id()),
                        camera.isEmpty() ? "" : " of the camera " + CsvText.quote(camera))));
        continue;
      }
      for (Stretch piece :
          Stretch.atRate(video.get(), episodes.get(episode).length(), rate)
              .pieces(FRAMES_AT_ONCE)) {
        wanted.add(new Piece(episode, piece, Optional.empty()));
      }
    }
    return features.workers.map(
        "Video",
        wanted,
        piece -> {
          try {
            return new Piece(piece.episode, piece.stretch, Optional.of(features.of(piece.stretch)));
          } catch (BadInputException e) {
            // Only a fault of the video itself may be passed over, and not a full disk or a lost
            // device.
            if (!String.valueOf(e.getMessage()).contains(piece.stretch.video().path() + ": ")) {
              throw e;
            }
            faults.accept(e);
            return piece;
          }
        },
        progress);
  }

  private List<Path> disturb(List<Piece> pieces) {
    Set<Integer> broken =
        pieces.stream()
            .filter(piece -> piece.file.isEmpty())
            .map(Piece::episode)
            .collect(Collectors.toSet());
    List<Stretch> whole =
        Sampling.atMost(
            DISTURBED_EPISODES,
            pieces.stream()
                .filter(piece -> !broken.contains(piece.episode))
                .map(
                    piece ->
                        Stretch.evenly(
                            piece.stretch.video(),
                            episodes.get(piece.episode).length(),
                            BACKGROUND_FRAMES))
                .distinct()
                .toList(),
            new Seeds(0).random());
    int[] lenders = Sampling.permutation(whole.size(), new Seeds(1).random());
    return features.workers.map(
        "Backgrounds",
        IntStream.range(0, whole.size()).boxed().toList(),
        i ->
            features.disturbed(
                whole.get(lenders[i]),
                whole.get(lenders[(i + 1) % lenders.length]),
                DISTURBED_FRAMES,
                i),
        progress);
  }

  /** Returns the rows of some files or, if there are none, so many blank ones. */
  private List<float[]> rows(Stream<Path> files, boolean encoded, int blanks) {
    List<float[]> rows = files.flatMap(file -> features.read(file, encoded).stream()).toList();
    return rows.isEmpty()
        ? Collections.nCopies(blanks, new float[IntStream.of(features.parts(encoded)).sum()])
        : rows;
  }

  private List<float[]> sample(List<Piece> pieces, boolean encoded) {
    RandomGenerator random = new Seeds(0).random();
    List<Path> files =
        Sampling.atMost(
            BASIS_FRAMES / 4,
            pieces.stream().flatMap(piece -> piece.file.stream()).toList(),
            random);
    return files.isEmpty()
        ? rows(Stream.empty(), encoded, 1)
        : files.stream()
            .flatMap(
                file ->
                    Sampling.atMost(
                        BASIS_FRAMES / files.size(), features.read(file, encoded), random)
                        .stream())
            .toList();
  }

  private List<Rows> columns(List<Piece> pieces, Basis basis) {
    int width = basis.block.columns();
    Map<Integer, List<Piece>> byEpisode =
        pieces.stream().collect(Collectors.groupingBy(Piece::episode));
    return IntStream.range(0, episodes.size())
        .<Rows>mapToObj(
            episode -> {
              List<Piece> own = byEpisode.getOrDefault(episode, List.of());
              int[] steps =
                  own.stream()
                      .flatMap(piece -> piece.stretch.steps().stream())
                      .mapToInt(step -> step)
                      .toArray();
              var values = FloatBuffer.allocate(steps.length * width);
              own.forEach(
                  piece ->
                      values.put(
                          piece
                              .file
                              .map(file -> basis.of(features.read(file, basis.block.encoded())))
                              .orElseGet(() -> new float[piece.stretch.steps().size() * width])));
              return new Interpolated(steps, values.array(), episodes.get(episode).length(), width);
            })
        .toList();
  }

  /**
   * Rows that are known at some steps, the first and the last among them; or else at none, and are
   * 0.
   */
  private record Interpolated(int[] steps, float[] values, int count, int width) implements Rows {
    @Override
    public void copyRow(int row, float[] target, int at) {
      if (steps.length == 0) {
        Arrays.fill(target, at, at + width, 0);
        return;
      }
      int found = Arrays.binarySearch(steps, row);
      int after = found < 0 ? -found - 1 : found;
      int before = found < 0 ? after - 1 : found;
      float share = found < 0 ? (float) (row - steps[before]) / (steps[after] - steps[before]) : 0;
      for (int i = 0; i < width; i++) {
        target[at + i] =
            (1 - share) * values[before * width + i] + share * values[after * width + i];
      }
    }
  }
}
