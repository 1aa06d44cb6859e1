package dev.preflab.app;

import dev.preflab.api.Bench;
import dev.preflab.api.Listing;
import dev.preflab.api.Preflab;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/** The built-in names that the help and shell completion offer. Each is listed only on demand. */
final class Candidates {
  private Candidates() {}

  private static Iterator<String> names(Function<Listing, List<Listing.Entry>> part) {
    return part.apply(Preflab.withDefaults().listing()).stream()
        .map(Listing.Entry::name)
        .iterator();
  }

  static final class TaskNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return names(Listing::tasks);
    }
  }

  static final class MethodNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return names(Listing::methods);
    }
  }

  static final class TeacherNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return names(Listing::teachers);
    }
  }

  static final class SuiteNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Bench.suites().iterator();
    }
  }
}
