package dev.preflab.core;

import java.util.Locale;

/** Numbers as people read them, the same in every locale. */
public final class Figures {
  private Figures() {}

  public static String of(double value) {
    return String.format(Locale.ROOT, "%.2f", value);
  }

  public static String percent(double share) {
    return Math.round(100 * share) + "%";
  }

  public static String count(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }
}
