package dev.preflab.app;

import dev.preflab.api.Labelling;
import dev.preflab.api.Preflab;
import dev.preflab.api.Served;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "label",
    description =
        "Serves a page on which people compare clips, and learns a reward from their answers.")
final class LabelCommand implements Runnable {
  @Parameters(paramLabel = "DATA", arity = "0..*", description = "The episodes.")
  private @Nullable List<Path> data;

  @Option(
      names = "--instructions",
      paramLabel = "TEXT",
      description = "What raters are told to prefer.")
  private @Nullable String instructions;

  @Mixin AskOption ask;
  @Mixin QuestionOptions questions;

  @Mixin MethodOption method;

  @Option(
      names = "--videos",
      paramLabel = "FILE",
      description = "A CSV with the columns episode, path, start_seconds and fps.")
  private @Nullable Path videos;

  @Mixin VideoOptions video;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description =
          "The folder for the answers and the reward; one that has some is resumed. Default: the data's own under ./runs.")
  private @Nullable Path out;

  @Option(
      names = "--from",
      paramLabel = "DIR",
      description = "Start from the answers behind the reward in this folder.")
  private @Nullable Path from;

  @Mixin FeedbackOptions feedback;
  @Mixin private AddressOptions listening;

  @Option(names = "--repair", description = "Learn a correction to the data's own reward.")
  private @Nullable Boolean repair;

  @Mixin ColumnOptions columns;
  @Mixin private SettingOptions keys;
  @Mixin private Output output;

  @Override
  public void run() {
    Preflab preflab =
        listening.applyTo(
            keys.preflab(
                "from", from, "instructions", instructions, "videos", videos, "repair", repair));

    try (Terminal terminal =
        output.terminal(
            page ->
                Output.fields(
                    "Open in a browser",
                    page.url(),
                    "Answers and reward",
                    page.out(),
                    "To stop",
                    "Ctrl-C; the same command resumes"))) {
      output.work((data == null ? preflab : preflab.data(data)).observer(terminal), this::serve);
    }
  }

  private Served serve(Preflab preflab) {
    try (Labelling labelling = preflab.label(out)) {
      Served page = labelling.serve();
      labelling.await();
      return page;
    }
  }
}
