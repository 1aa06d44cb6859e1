package dev.preflab.app;

import dev.preflab.core.Names;
import dev.preflab.experiments.bench.suite.SuiteFile;
import dev.preflab.preferences.methods.Method;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.preferences.teachers.TeacherPreset;
import dev.preflab.tasks.Task;
import dev.preflab.tasks.Tasks;
import java.util.Iterator;
import java.util.stream.Stream;

/** The built-in names that the help and shell completion offer. Each is listed only on demand. */
final class Candidates {
  private Candidates() {}

  static final class TaskNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Tasks.all().stream().map(Task::name).iterator();
    }
  }

  static final class MethodNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Methods.all().stream().map(Method::name).iterator();
    }
  }

  static final class TeacherNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(TeacherPreset.values()).map(preset -> Names.kebab(preset.name())).iterator();
    }
  }

  static final class SuiteNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return SuiteFile.BUILT_IN.iterator();
    }
  }
}
