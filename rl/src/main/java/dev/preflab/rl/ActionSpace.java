package dev.preflab.rl;

import java.util.Collections;
import java.util.List;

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

    @Override
    public int width() {
      return 1;
    }
  }

  /** A vector within bounds, which may be infinite. */
  record Continuous(List<String> names, List<Float> low, List<Float> high) implements ActionSpace {
    public Continuous {
      names = List.copyOf(names);
      low = List.copyOf(low);
      high = List.copyOf(high);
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
}
