package dev.preflab.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.preflab.preferences.teachers.SimulatedTeacher;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Transition;
import dev.preflab.rl.ppo.Rollout;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.preflab");

  @ParameterizedTest
  @CsvSource({
    "core, ''",
    "nn, ''",
    "rl, core nn",
    "preferences, core nn rl",
    "tasks, core nn rl",
    "storage, core nn rl preferences",
    "api, core nn rl preferences storage",
    "python, core nn rl preferences",
    "labelling, core nn rl preferences storage",
    "experiments, core nn rl preferences tasks storage python labelling"
  })
  void aModuleSeesOnlyThoseBelowIt(String module, String allowed) {
    List<String> below = List.of((module + " " + allowed).split(" "));
    String[] forbidden =
        Stream.of(
                "core",
                "nn",
                "rl",
                "preferences",
                "tasks",
                "storage",
                "api",
                "python",
                "labelling",
                "experiments",
                "app")
            .filter(other -> !below.contains(other))
            .map(other -> "dev.preflab." + other + "..")
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAPackage("dev.preflab." + module + "..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(forbidden)
        .check(CLASSES);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.preflab.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void ofAllTheLearningCodeOnlyTeachersSeeTrueRewards() {
    noClasses()
        .that()
        .resideInAPackage("dev.preflab.preferences..")
        .and()
        .resideOutsideOfPackage("..teachers..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(
            Dataset.class,
            RecordedEpisode.class,
            Rollout.class,
            Transition.class,
            SimulatedTeacher.class)
        .check(CLASSES);
  }
}
