package dev.preflab.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.preflab.core.BadInputException;
import dev.preflab.preferences.clips.Answer;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Question;
import dev.preflab.preferences.loop.Teacher;
import dev.preflab.preferences.methods.StrategyPlugin;
import dev.preflab.preferences.teachers.SimulatedTeacher;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Simulator;
import dev.preflab.rl.Source;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.Transition;
import dev.preflab.rl.ppo.Rollout;
import dev.preflab.session.offline.RunScores;
import dev.preflab.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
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
    "python, core nn rl preferences tasks",
    "video, core nn rl preferences tasks storage python",
    "session, core nn rl preferences tasks storage",
    "labelling, core nn rl preferences tasks storage session",
    "reports, core nn rl preferences tasks storage session",
    "bench, core nn rl preferences tasks storage session reports",
    "api, core nn rl preferences tasks storage python video session labelling reports bench"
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
                "video",
                "labelling",
                "session",
                "reports",
                "bench",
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

  /** The types outside {@code api} that docs/library.md lists as API. */
  private static final Set<Class<?>> SURFACE =
      Set.of(
          Simulator.class,
          Spaces.class,
          Source.class,
          ActionSpace.class,
          Episode.class,
          Rows.class,
          Clip.class,
          Preference.class,
          Feedback.class,
          Answer.class,
          Choice.class,
          Teacher.class,
          Question.class,
          Exchange.class,
          BadInputException.class,
          StrategyPlugin.class,
          RunScores.class);

  private static boolean isApi(JavaClass type) {
    JavaClass base = type.getBaseComponentType();
    return !base.getPackageName().startsWith("dev.preflab")
        || base.getPackageName().equals("dev.preflab.api")
        || SURFACE.stream()
            .anyMatch(listed -> base.getName().matches(listed.getName() + "(\\$.*)?"));
  }

  @Test
  void theLibraryShowsOnlyItsDocumentedTypes() throws IOException {
    assertThat(
            CLASSES.stream()
                .filter(
                    type ->
                        type.getPackageName().equals("dev.preflab.api")
                            && type.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(type -> type.getMembers().stream())
                .filter(
                    member ->
                        member.getModifiers().contains(JavaModifier.PUBLIC)
                            && !member.getAllInvolvedRawTypes().stream()
                                .allMatch(ArchitectureTest::isApi))
                .map(JavaMember::getFullName))
        .isEmpty();
    String manual = Files.readString(Shared.root().resolve("docs/library.md"));
    assertThat(SURFACE).allMatch(type -> manual.contains("`" + type.getSimpleName() + "`"));
  }

  @Test
  void theCommandsUseNothingButTheLibraryAndCore() {
    assertThat(
            CLASSES.stream()
                .filter(type -> type.getPackageName().equals("dev.preflab.app"))
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .map(dependency -> dependency.getTargetClass())
                .filter(
                    used ->
                        !isApi(used) && !used.getPackageName().matches("dev.preflab.(app|core)")))
        .isEmpty();
  }
}
