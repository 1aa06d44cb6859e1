package dev.preflab.api;

import dev.preflab.core.Names;
import dev.preflab.preferences.teachers.TeacherPreset;
import dev.preflab.session.catalogue.Catalogue;
import java.util.List;
import java.util.stream.Stream;

/** The names that can be used, each with a line on what it is. */
public record Listing(List<Entry> tasks, List<Entry> methods, List<Entry> teachers) {
  /** One name. */
  public record Entry(String name, String description) {}

  static Listing of(Catalogue catalogue) {
    return new Listing(
        catalogue.tasks().stream().map(task -> new Entry(task.name(), task.description())).toList(),
        catalogue.methods().stream()
            .map(method -> new Entry(method.name(), method.description()))
            .toList(),
        Stream.of(TeacherPreset.values())
            .map(teacher -> new Entry(Names.kebab(teacher.name()), teacher.description()))
            .toList());
  }
}
