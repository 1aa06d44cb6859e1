package dev.preflab.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** Holds the manual to the code. scripts/check_manual.py also runs its quick commands. */
class ManualTest {
  private static final Pattern GENERATED =
      Pattern.compile("(?s)(<!-- generated: (\\S+) -->\n).*?(<!-- end -->)");
  private static final Pattern CODE = Pattern.compile("(?ms)^```(\\w*)[^\n]*\n(.*?)^```");
  private static final Pattern WORD = Pattern.compile("(?:'[^']*'|\"[^\"]*\"|[^\\s'\"])+");

  static List<Path> pages() throws IOException {
    Path root = Shared.root();
    try (Stream<Path> docs = Files.walk(root.resolve("docs"))) {
      return Stream.concat(Stream.of(root.resolve("README.md"), root.resolve("CHANGELOG.md")), docs)
          .filter(path -> path.toString().endsWith(".md"))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void generatedPartsAreCurrent(Path page) throws IOException {
    String text = Files.readString(page);
    String current =
        GENERATED
            .matcher(text)
            .replaceAll(
                part ->
                    Matcher.quoteReplacement(
                        part.group(1) + Reference.part(part.group(2)) + part.group(3)));
    if (Boolean.getBoolean("preflab.regenerate")) {
      Files.writeString(page, current);
    } else {
      assertThat(text).as("%s is stale: run scripts/generate-docs", page).isEqualTo(current);
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadSomewhere(Path page) throws IOException {
    for (String link : all("\\]\\((?!https?:)([^)\\s]+)\\)", prose(page)).toList()) {
      String[] parts = link.split("#", 2);
      Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
      assertThat(target).as("%s links to %s", page, link).exists();
      if (parts.length == 2) {
        assertThat(all("(?m)^#+ (.*)$", prose(target)).map(ManualTest::anchor))
            .as("%s links to %s", page, link)
            .contains(parts[1]);
      }
    }
  }

  @Test
  void theReadmeLeadsToEveryPage() throws IOException {
    String readme = Files.readString(Shared.root().resolve("README.md"));
    for (Path page : pages()) {
      if (page.getParent().endsWith("docs")) {
        assertThat(readme).contains("(docs/" + page.getFileName());
      }
    }
  }

  /** Covers the slow commands too, which nothing runs. */
  @ParameterizedTest
  @MethodSource("pages")
  void commandsUseOptionsThatExist(Path page) throws IOException {
    String shell =
        CODE.matcher(Files.readString(page))
            .results()
            .filter(block -> block.group(1).equals("sh"))
            .map(block -> block.group(2).replace("\\\n", " "))
            .collect(Collectors.joining());
    for (String line : all("(?m)^\\./preflab (.*)$", shell).toList()) {
      List<String> words =
          WORD.matcher(line)
              .results()
              .map(MatchResult::group)
              .takeWhile(word -> !word.matches("[#>|&;].*"))
              .toList();
      CommandLine parser = Main.commandLine(words.getFirst());
      assertThat(
              parser
                  .getSubcommands()
                  .getOrDefault(words.getFirst(), parser)
                  .getCommandSpec()
                  .optionsMap())
          .as("%s: %s", page, line)
          .containsKeys(
              Stream.concat(
                      Stream.of("--help"), words.stream().filter(word -> word.startsWith("--")))
                  .toArray(String[]::new));
    }
  }

  private static String prose(Path page) throws IOException {
    return CODE.matcher(Files.readString(page)).replaceAll("");
  }

  private static Stream<String> all(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1));
  }

  /** Returns a heading's anchor as GitHub makes it. */
  private static String anchor(String heading) {
    return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N} _-]", "").replace(' ', '-');
  }
}
