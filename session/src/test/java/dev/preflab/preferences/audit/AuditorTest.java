package dev.preflab.preferences.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.nn.Activation;
import dev.preflab.nn.DenseWeights;
import dev.preflab.nn.NetworkWeights;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.formula.Clause;
import dev.preflab.preferences.formula.Factor;
import dev.preflab.preferences.formula.Feature;
import dev.preflab.preferences.formula.FormulaReward;
import dev.preflab.preferences.formula.Operand;
import dev.preflab.preferences.formula.Product;
import dev.preflab.preferences.formula.Quantity;
import dev.preflab.preferences.formula.Shape;
import dev.preflab.preferences.formula.Timing;
import dev.preflab.preferences.loop.Teacher;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.preferences.model.NetworkReward;
import dev.preflab.preferences.teachers.TeacherPreset;
import dev.preflab.session.Session;
import dev.preflab.session.Toy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AuditorTest {
  private final Toy toy =
      Toy.of(
          200,
          4,
          3,
          1,
          (row, random) -> {
            Toy.gaussian(row, random);
            row[1] = row[0] + 0.5f * row[1];
          },
          row -> row[0]);

  private Audit audit(TrainingSet data, float... weights) {
    var model =
        new NetworkReward(
            InputEncoding.raw(toy.dataset().spaces()),
            List.of(
                new NetworkWeights(
                    List.of(new DenseWeights(weights, new float[1], Activation.IDENTITY)))),
            0);
    return Auditor.begin(data, Methods.named("robust").recipe(Settings.defaults()), new Seeds(1))
        .finish(model, null, Progress.NONE);
  }

  private TrainingSet answers(Teacher teacher) {
    Session session = toy.session("baseline", 120);
    Toy.askUpTo(120, session, teacher);
    return session.trainingSet();
  }

  @Test
  void aRewardOnTheConfoundIsSuspectAndTheProposedQuestionsExposeIt() {
    Audit audit = audit(answers(toy.teacher(TeacherPreset.ORACLE)), 0, 1, 0);
    assertThat(audit.suspects()).extracting(Audit.Feature::name).containsExactly("c1");
    assertThat(audit.rivalry().questions())
        .isNotEmpty()
        .allMatch(doubt -> toy.trueReturn(doubt.first()) < toy.trueReturn(doubt.second()));
    assertThat(Finding.of(audit).getFirst().text()).contains("Suspect: c1");
  }

  @Test
  void theTrueRewardIsClearedWithItsVarianceSharesAndItsResponse() {
    Audit audit = audit(answers(toy.teacher(TeacherPreset.ORACLE)), 2, 0, 0.5f);
    assertThat(audit.suspects()).isEmpty();
    assertThat(Verdict.of(audit).level()).isEqualTo(Verdict.Level.USABLE);
    assertThat(audit.features().stream().mapToDouble(Audit.Feature::reliance).toArray())
        .containsExactly(new double[] {16 / 17.0, 1 / 17.0, 0}, within(0.05));
    assertThat(audit.features().getFirst().response())
        .isNotEmpty()
        .allSatisfy(point -> assertThat(point.reward()).isCloseTo(2 * point.value(), within(0.05)));
    assertThat(audit.heldOut().accuracy()).isGreaterThan(0.95);
  }

  @Test
  void aFlippedAnswerContradictsTheRest() {
    List<Preference> answers =
        new ArrayList<>(answers(toy.teacher(TeacherPreset.ORACLE)).preferences());
    Comparator<Clip> byReturn = Comparator.comparingDouble(toy::trueReturn);
    answers.add(
        new Preference(
            Collections.min(toy.clips(), byReturn), Collections.max(toy.clips(), byReturn), 1));
    assertThat(
            audit(new TrainingSet(toy.dataset().spaces(), answers, toy.clips()), 1, 0, 0)
                .heldOut()
                .contradictions())
        .startsWith(answers.getLast());
  }

  @Test
  void randomAnswersAreSaidToBeUnexplained() {
    var random = new SplittableRandom(2);
    Audit audit = audit(answers(_ -> random.nextBoolean() ? Choice.FIRST : Choice.SECOND), 1, 0, 0);
    assertThat(audit.explained()).as("%s", audit.heldOut()).isFalse();
    assertThat(Verdict.of(audit).level()).isEqualTo(Verdict.Level.DO_NOT_USE);
  }

  @Test
  void aCurveReachesRareValuesAndARewardThatSeesTimeIsJudgedOnClips() {
    var rare =
        new Feature(
            Product.of(
                new Factor(Quantity.of(Quantity.Norm.SUM, Operand.of(2)), Shape.BELOW, -2.4f)),
            Timing.HIGHEST);
    var model =
        new FormulaReward(
            toy.dataset().spaces(),
            List.of(new Clause(List.of(rare), new float[] {-3}, 1, 1)),
            0,
            List.of(rare),
            new float[][] {{-3}},
            0);
    Audit.Feature found =
        Auditor.begin(
                answers(toy.teacher(TeacherPreset.ORACLE)),
                Methods.named("robust").recipe(Settings.defaults()),
                new Seeds(1))
            .finish(model, null, Progress.NONE)
            .features()
            .getFirst();
    assertThat(found.name()).isEqualTo("c2");
    assertThat(found.response())
        .allMatch(point -> point.reward() == (point.value() < -2.4 ? -3 : 0))
        .anyMatch(point -> point.reward() < 0);
  }

  @Test
  void tiesAndAFewAnswersAreNeverUsable() {
    TrainingSet good = answers(toy.teacher(TeacherPreset.ORACLE));
    assertThat(
            Stream.of(
                answers(_ -> Choice.TIE),
                new TrainingSet(good.spaces(), good.preferences().subList(0, 3), good.pool())))
        .map(data -> Verdict.of(audit(data, 1, 0, 0)).level())
        .containsOnly(Verdict.Level.ASK_MORE);
  }

  @Test
  void twinColumnsAreNamedAsAGroupAndRaiseNoAlarm() {
    Toy twins =
        Toy.of(
            200,
            4,
            3,
            1,
            (row, random) -> {
              Toy.gaussian(row, random);
              row[1] = 3.3f * row[0];
            },
            row -> row[0]);
    Session session = twins.teach("robust", 80, TeacherPreset.ORACLE);
    Audit audit =
        Auditor.begin(session.trainingSet(), session.recipe(), new Seeds(1))
            .finish(session.model().orElseThrow(), session.finalReward().found(), Progress.NONE);
    assertThat(audit.rivalry().standIns()).containsExactly(List.of("c0", "c1"));
    assertThat(Verdict.of(audit).level()).isEqualTo(Verdict.Level.USABLE);
  }
}
