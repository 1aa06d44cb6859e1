package dev.preflab.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.storage.Json;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What a command, run in this process, printed and returned. */
record Printed(int code, String out, String err) {
  static Printed by(String... words) {
    var out = new StringWriter();
    var err = new StringWriter();
    int code =
        Main.commandLine(words)
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(words);
    return new Printed(code, out.toString(), err.toString());
  }

  /** Runs a command line, in which "@" stands for the folder. */
  static Printed in(Path folder, String line) {
    return by(
        Stream.of(line.split(" "))
            .map(word -> word.replace("@", folder + "/"))
            .toArray(String[]::new));
  }

  JsonNode json() {
    assertThat(code).as(err).isZero();
    return Json.MAPPER.readTree(out);
  }
}
