package dev.preflab.labelling.session;

import dev.preflab.core.Sampling;
import dev.preflab.core.Threads;
import dev.preflab.labelling.desk.Desk;
import dev.preflab.labelling.desk.Status;
import dev.preflab.labelling.review.Reviewer;
import dev.preflab.labelling.server.Address;
import dev.preflab.labelling.server.PageContent;
import dev.preflab.labelling.server.PageServer;
import dev.preflab.labelling.store.EpisodeIndex;
import dev.preflab.labelling.store.LabelStore;
import dev.preflab.labelling.views.ClipViews;
import dev.preflab.labelling.views.ImageViews;
import dev.preflab.labelling.views.RecordedViews;
import dev.preflab.preferences.loop.Learner;
import dev.preflab.rl.Dataset;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** A folder's labelling while it is being served. Opening the same folder again resumes it. */
public final class LabellingSession implements AutoCloseable {
  /** The live view's best and worst clips come from a sample of a large pool. */
  private static final int REVIEWED_CLIPS = 2048;

  private final LabelStore store;
  private final Desk desk;
  private final PageServer server;
  private final Refitter refitter;

  /**
   * Starts serving.
   *
   * @param notices hears what the user should know, one line at a time
   */
  public LabellingSession(
      Assignment work, Path folder, Address address, Keeper keeper, Consumer<String> notices) {
    Dataset dataset = work.dataset();
    var learner =
        new Learner(work.recipe(), dataset.spaces(), work.pool(), work.budget(), work.seeds());
    EpisodeIndex episodes = EpisodeIndex.of(dataset, dataset.keys());
    var recorded = new RecordedViews(episodes, work.videos());
    ClipViews views = ImageViews.around(recorded, work.dataset().spaces());
    var reviewer =
        new Reviewer(
            Sampling.atMost(REVIEWED_CLIPS, work.pool(), work.seeds().random("review")), views);
    Executor background = background(Threads.available());
    store = LabelStore.open(folder);
    Desk opened = null;
    try {
      opened =
          new Desk(store, episodes, learner, new PacedQuestions(learner, background), work.seeds());
      refitter = new Refitter(learner, opened, work.seeds(), reviewer, keeper, notices);
      var content =
          new PageContent(
              work.title(),
              work.instructions(),
              dataset.spaces(),
              work.scenes(),
              views,
              refitter::review);
      server = new PageServer(address, store.token(), opened, content);
    } catch (RuntimeException e) {
      if (opened != null) {
        opened.close();
      }
      store.close();
      throw e;
    }
    desk = opened;
    announce(desk.status(null), recorded.missingFiles(), notices);
    refitter.start(background);
  }

  /** Gives each job a thread of its own, whose parallel streams keep to the user's limit. */
  private static Executor background(int threads) {
    return job ->
        Thread.ofPlatform()
            .name("preflab-fit")
            .daemon()
            .start(() -> Threads.run(threads, Executors.callable(job)));
  }

  private static void announce(Status status, List<Path> missingVideos, Consumer<String> notices) {
    if (status.answered() > 0) {
      notices.accept(
          "Resuming with %d of %d questions answered."
              .formatted(status.answered(), status.budget()));
    }
    if (status.setAside() > 0) {
      notices.accept(
          "Answers about episodes that are no longer in the data: %d. They stay in the store, unused."
              .formatted(status.setAside()));
    }
    if (!missingVideos.isEmpty()) {
      notices.accept(
          "Missing videos: %d, such as %s. Their clips are shown as time series."
              .formatted(missingVideos.size(), missingVideos.getFirst()));
    }
  }

  /** Returns the page's address, which holds the token. */
  public String url() {
    return server.url();
  }

  public String token() {
    return store.token();
  }

  /** Stops serving, and returns when the saved reward has every answer. */
  @Override
  public void close() {
    try (store) {
      server.close();
      desk.close();
      refitter.finish();
    }
  }
}
