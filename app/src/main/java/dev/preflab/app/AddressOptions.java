package dev.preflab.app;

import dev.preflab.api.Preflab;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that say where the labelling page listens. */
final class AddressOptions {
  @Option(
      names = "--port",
      order = 60,
      paramLabel = "P",
      description = "The port; 0 picks a free one. Default: " + Preflab.DEFAULT_PORT + ".")
  private int port = Preflab.DEFAULT_PORT;

  @Option(
      names = "--host",
      order = 61,
      paramLabel = "ADDRESS",
      description = "The address to listen on, such as 0.0.0.0. Default: this machine only.")
  private String host = "127.0.0.1";

  @Option(
      names = "--allow-host",
      order = 62,
      paramLabel = "NAME",
      description = "Another name by which raters reach this machine; may be repeated.")
  private List<String> otherNames = new ArrayList<>();

  Preflab applyTo(Preflab preflab) {
    return preflab.listenOn(host, port, otherNames);
  }
}
