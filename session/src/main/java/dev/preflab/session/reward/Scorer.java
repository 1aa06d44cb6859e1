package dev.preflab.session.reward;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Progress;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.storage.csv.CsvText;
import dev.preflab.storage.writers.EpisodeScore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Scores every step of a dataset on all threads, however long or short its episodes are. */
public final class Scorer {
  /** Enough work to pay for an evaluator, and little enough to share out evenly. */
  private static final int STEPS_PER_TASK = 1 << 15;

  /** Part of the episode with this index. */
  private record Piece(int episode, Clip clip) {}

  private final RewardModel model;
  private final List<RecordedEpisode> episodes;
  private final float[][] rewards;
  private final float[][] uncertainties;

  private Scorer(RewardModel model, Dataset data) {
    this.model = model;
    episodes = data.recorded();
    rewards =
        episodes.stream().map(item -> new float[item.episode().length()]).toArray(float[][]::new);
    uncertainties = Stream.of(rewards).map(float[]::clone).toArray(float[][]::new);
  }

  public static List<EpisodeScore> score(RewardModel model, Dataset data, Progress progress) {
    return new Scorer(model, data).run(progress, data.steps());
  }

  private List<EpisodeScore> run(Progress progress, long steps) {
    List<List<Piece>> tasks = tasks();
    var done = new AtomicLong();
    List<double[][]> results =
        tasks.parallelStream()
            .map(
                task -> {
                  double[][] returns = score(task);
                  progress.report(
                      "Steps",
                      done.addAndGet(task.stream().mapToInt(piece -> piece.clip().length()).sum()),
                      steps);
                  return returns;
                })
            .toList();
    // Summed in order afterwards, so that the result does not depend on the threads.
    double[][] memberReturns = new double[episodes.size()][model.members()];
    for (int task = 0; task < tasks.size(); task++) {
      for (int i = 0; i < tasks.get(task).size(); i++) {
        double[] sum = memberReturns[tasks.get(task).get(i).episode()];
        double[] part = results.get(task)[i];
        Arrays.setAll(sum, member -> sum[member] + part[member]);
      }
    }
    return IntStream.range(0, episodes.size())
        .mapToObj(i -> summarise(i, memberReturns[i]))
        .toList();
  }

  private List<List<Piece>> tasks() {
    List<List<Piece>> tasks = new ArrayList<>();
    int room = 0;
    for (int i = 0; i < episodes.size(); i++) {
      Episode episode = episodes.get(i).episode();
      for (int start = 0; start < episode.length(); ) {
        if (room == 0) {
          tasks.add(new ArrayList<>());
          room = STEPS_PER_TASK;
        }
        int length = Math.min(room, episode.length() - start);
        tasks.getLast().add(new Piece(i, new Clip(episode, start, length)));
        start += length;
        room -= length;
      }
    }
    return tasks;
  }

  private double[][] score(List<Piece> task) {
    float[] taskRewards = new float[STEPS_PER_TASK];
    float[] taskUncertainties = new float[STEPS_PER_TASK];
    double[][] returns =
        model
            .evaluator()
            .score(task.stream().map(Piece::clip).toList(), taskRewards, taskUncertainties);
    int at = 0;
    for (Piece piece : task) {
      System.arraycopy(
          taskRewards, at, rewards[piece.episode()], piece.clip().start(), piece.clip().length());
      System.arraycopy(
          taskUncertainties,
          at,
          uncertainties[piece.episode()],
          piece.clip().start(),
          piece.clip().length());
      at += piece.clip().length();
    }
    return returns;
  }

  private EpisodeScore summarise(int index, double[] memberReturns) {
    String id = episodes.get(index).id();
    double sum = 0;
    for (float reward : rewards[index]) {
      sum += reward;
    }
    require(
        Double.isFinite(sum),
        "episode "
            + CsvText.quote(id)
            + " has values so far from those that the reward learned on that it overflows");
    double mean = DoubleStream.of(memberReturns).average().orElseThrow();
    double variance =
        DoubleStream.of(memberReturns)
            .map(value -> (value - mean) * (value - mean))
            .average()
            .orElseThrow();
    return new EpisodeScore(id, rewards[index], uncertainties[index], sum, Math.sqrt(variance));
  }
}
