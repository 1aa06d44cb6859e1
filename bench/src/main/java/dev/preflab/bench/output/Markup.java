package dev.preflab.bench.output;

import dev.preflab.bench.suite.Presentation;
import dev.preflab.core.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The text formats. Each escapes users' labels, so that they stay text. */
enum Markup {
  TERMINAL {
    @Override
    String heading(String title, String description) {
      return Stream.of(title, description)
          .filter(text -> !text.isEmpty())
          .map(this::escape)
          .collect(Collectors.joining("\n"));
    }

    @Override
    String table(Table table) {
      return escape(table.title())
          + "\n"
          + String.join("\n", aligned(table, "", "  ", ""))
          + "\n"
          + escape(table.caption());
    }

    @Override
    String escape(String text) {
      // ASCII, which every console and locale shows.
      return oneLine(text).replace("±", "+/-").replace("†", "*");
    }
  },

  MARKDOWN {
    @Override
    String heading(String title, String description) {
      return "# " + escape(title) + (description.isEmpty() ? "" : "\n\n" + escape(description));
    }

    @Override
    String table(Table table) {
      List<String> lines = new ArrayList<>(aligned(table, "| ", " | ", " |"));
      lines.add(1, "|" + "---|".repeat(table.width()));
      return "## %s\n\n%s\n\n%s"
          .formatted(escape(table.title()), escape(table.caption()), String.join("\n", lines));
    }

    @Override
    String escape(String text) {
      return oneLine(text).replaceAll("[\\\\`*_\\[\\]|&~$]|<(?!\\d)", "\\\\$0");
    }
  },

  LATEX {
    @Override
    String heading(String title, String description) {
      return "% " + oneLine(title) + "\n% Needs \\usepackage{booktabs,graphicx}.";
    }

    @Override
    String table(Table table) {
      // The group keeps a row's leading "[" or "*" from becoming an argument of the break above.
      List<String> lines = new ArrayList<>(aligned(table, "{}", " & ", " \\\\"));
      lines.add(1, "\\midrule");
      return """
          \\begin{table}
          \\centering
          \\caption{%s. %s}
          \\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%%
          \\begin{tabular}{%s}
          \\toprule
          %s
          \\bottomrule
          \\end{tabular}}
          \\end{table}"""
          .formatted(
              escape(table.title()),
              escape(table.caption()),
              "l".repeat(table.width()),
              String.join("\n", lines));
    }

    @Override
    String escape(String text) {
      return LATEX_SPECIAL
          .matcher(oneLine(text))
          .replaceAll(match -> Matcher.quoteReplacement(latex(match.group())));
    }
  };

  private static final Pattern LATEX_SPECIAL = Pattern.compile("[\\\\{}$&#%_^~<>|±†]");

  abstract String heading(String title, String description);

  abstract String table(Table table);

  abstract String escape(String text);

  String document(Presentation presentation, List<Table> tables) {
    return Stream.concat(
            Stream.of(heading(presentation.title(), presentation.description())),
            tables.stream().map(this::table))
        .collect(Collectors.joining("\n\n", "", "\n"));
  }

  /** Returns the rows, escaped, with their columns lined up. */
  List<String> aligned(Table table, String before, String between, String after) {
    List<List<String>> rows =
        table.rows().stream().map(row -> row.stream().map(this::escape).toList()).toList();
    return TextTable.lines(rows, before, between, after);
  }

  private static String oneLine(String text) {
    return text.replaceAll("\\R|\\p{Cc}", " ");
  }

  private static String latex(String special) {
    return switch (special) {
      case "\\" -> "\\textbackslash{}";
      case "^" -> "\\textasciicircum{}";
      case "~" -> "\\textasciitilde{}";
      case "<", ">", "|" -> "$" + special + "$";
      case "±" -> "$\\pm$";
      case "†" -> "$\\dagger$";
      default -> "\\" + special;
    };
  }
}
