package dev.preflab.labelling.views;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.core.BadInputException;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.session.source.DatasetClips;
import dev.preflab.storage.readers.VideoReference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VideoManifestTest {
  @TempDir Path folder;
  private final Dataset data = episodes(3);

  private Map<Episode, List<VideoReference>> read(String text) throws IOException {
    return VideoManifest.read(Files.writeString(folder.resolve("videos.csv"), text), data);
  }

  @Test
  void readsAManifestAsASpreadsheetSavesIt() throws IOException {
    assertThat(
            read("My videos\r\n\r\nEpisode;Path;Start Seconds;FPS\r\n1;clips\\a.mp4;2,5;29,97\r\n"))
        .isEqualTo(
            Map.of(
                data.episodes().get(1),
                List.of(new VideoReference("", folder.resolve("clips/a.mp4"), 2.5, 29.97))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "7,a.mp4,0,30 | no episode",
        "1,,0,30 | empty",
        "1,a.mp4,-1,30 | before 0",
        "1,a.mp4,0,0 | above 0"
      })
  void namesTheLineAndTheCauseOfABadRow(String row, String cause) {
    assertThatThrownBy(() -> read("episode,path,start_seconds,fps\n" + row))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("videos.csv, line 2", cause);
  }

  @Test
  void aMissingVideoLeavesTheTimeSeriesAndSaysSo() throws IOException {
    var views =
        new RecordedViews(
            new DatasetClips("", data, List.of()),
            read("episode,path,start_seconds,fps\n0,gone.mp4,0,30"),
            (video, _, _) -> video.path());
    ClipView view = views.show(new Clip(data.episodes().getFirst(), 5, 4));
    assertThat(view.footage()).isEmpty();
    assertThat(view.notice()).contains("gone.mp4 is missing");
    assertThat(view.observations()[0]).isEqualTo(data.episodes().getFirst().observations().row(5));
  }

  private static Dataset episodes(int count) {
    return new Dataset(
        Spaces.of(List.of("x"), new ActionSpace.None()),
        IntStream.range(0, count)
            .mapToObj(
                i ->
                    new RecordedEpisode(
                        "" + i,
                        new Episode(Rows.of(1, i, 1, 2, 3, 4, 5, 6, 7, 8, 9), Rows.empty(10)),
                        null,
                        null))
            .toList());
  }
}
