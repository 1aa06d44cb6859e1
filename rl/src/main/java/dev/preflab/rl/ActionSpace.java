package dev.preflab.rl;

import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** What an agent can do. An action is stored as a row of floats. */
public sealed interface ActionSpace {
  /** Returns the names of the choices, or of the dimensions. */
  List<String> names();

  /** Returns how many floats store one action. */
  int width();

  /** One of several choices, stored as its index. */
  record Discrete(List<String> names) implements ActionSpace {
    public Discrete {
      names = List.copyOf(names);
    }

    /** Returns a space whose choices are named 0, 1, 2 and so on. */
    public static Discrete of(int choices) {
      return new Discrete(Spaces.numbered("", choices));
    }

    /** Returns the first choice, if they are whole numbers that count up from it. */
    public OptionalInt start() {
      if (names.isEmpty() || !names.getFirst().matches("-?\\d{1,9}")) {
        return OptionalInt.empty();
      }
      int start = Integer.parseInt(names.getFirst());
      return IntStream.range(0, names.size())
              .allMatch(i -> names.get(i).equals(Integer.toString(start + i)))
          ? OptionalInt.of(start)
          : OptionalInt.empty();
    }

    @Override
    public int width() {
      return 1;
    }
  }

  /** What one value of an action vector is. */
  enum Dimension {
    AMOUNT,
    /** A whole number, of which neighbours are alike. */
    COUNT,
    /** A whole number that stands for one of several unordered choices. */
    CHOICE
  }

  /** A vector within bounds, which may be infinite. */
  record Continuous(
      List<String> names, List<Float> low, List<Float> high, List<Dimension> dimensions)
      implements ActionSpace {
    public Continuous {
      names = List.copyOf(names);
      low = List.copyOf(low);
      high = List.copyOf(high);
      dimensions = List.copyOf(dimensions);
    }

    /** Makes a vector of amounts. */
    public Continuous(List<String> names, List<Float> low, List<Float> high) {
      this(names, low, high, Collections.nCopies(names.size(), Dimension.AMOUNT));
    }

    /** Returns where a dimension starts among a policy's outputs. */
    public int firstOutput(int dimension) {
      return IntStream.range(0, dimension)
          .map(
              i -> dimensions.get(i) == Dimension.CHOICE ? (int) (high.get(i) - low.get(i)) + 1 : 1)
          .sum();
    }

    public static Continuous unbounded(List<String> names) {
      return new Continuous(
          names,
          Collections.nCopies(names.size(), Float.NEGATIVE_INFINITY),
          Collections.nCopies(names.size(), Float.POSITIVE_INFINITY));
    }

    @Override
    public int width() {
      return names.size();
    }
  }

  /** Data that records no actions. */
  record None() implements ActionSpace {
    @Override
    public List<String> names() {
      return List.of();
    }

    @Override
    public int width() {
      return 0;
    }
  }

  /** Returns how many outputs a policy needs: one for each amount, and one for each choice. */
  default int outputs() {
    return this instanceof Continuous box ? box.firstOutput(box.width()) : names().size();
  }
}
