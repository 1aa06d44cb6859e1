package dev.preflab.api;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.labelling.Page;
import dev.preflab.labelling.server.PageContent;
import dev.preflab.labelling.views.ClipViews;
import dev.preflab.labelling.views.ImageViews;
import dev.preflab.labelling.views.RecordedViews;
import dev.preflab.preferences.clips.Answer;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Question;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.reports.Report;
import dev.preflab.rl.Episode;
import dev.preflab.session.Schedule;
import dev.preflab.session.Session;
import dev.preflab.session.folder.RunFolder;
import dev.preflab.session.folder.SettingsFile;
import dev.preflab.session.log.AnswerLog;
import dev.preflab.session.log.LabelStore;
import dev.preflab.session.offline.OfflineLearning;
import dev.preflab.session.source.ClipSource;
import dev.preflab.session.source.DatasetClips;
import dev.preflab.storage.Glimpse;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.readers.VideoReference;
import dev.preflab.tasks.Tasks;
import dev.preflab.video.Conversions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Questions and answers that a folder keeps, with the reward that follows from them. Answer in
 * code, or serve the page. An answer is on disk when its call returns, and opening the folder again
 * goes on from there.
 */
public final class Labelling implements AutoCloseable {
  private static final long NANOS_BETWEEN_LOOKS = 50_000_000;

  private final Setup setup;

  private final LabelSpec spec;
  private final RunFolder folder;
  private final LabelStore store;
  private final Session session;
  private final Conversions conversions = new Conversions();
  private final RecordedViews recorded;
  private final ClipViews views;
  private final LabelOutputs outputs;
  private @Nullable OfflineLearning inCode;
  private @Nullable Page page;
  private boolean closed;

  Labelling(
      Setup setup,
      Settings settings,
      LabelSpec spec,
      DatasetClips source,
      Map<Episode, List<VideoReference>> videos,
      Function<SavedModel, List<Glimpse>> pictures,
      Path path) {
    this.setup = setup;
    this.spec = spec;
    Recipe recipe = spec.cut().aim(spec.recipe(), source.clips().size());

    recorded = new RecordedViews(source, videos, conversions::of);
    views = ImageViews.around(recorded, source.spaces());
    folder = RunFolder.reopen(path, LabelSpec.VIDEOS);
    LabelStore opened = null;
    try {
      opened = new LabelStore(folder);
      source.probing(spec.probes() && videos.isEmpty());
      AnswerLog log =
          opened.log(
              source,
              spec.budget(),
              spec.recipe().kind(),
              Set.copyOf(source.clips())::contains,
              Stream.concat(
                      spec.earlier().load(path, source, setup::note).stream(),
                      spec
                          .given()
                          .read(source.dataset(), source::video, List.of(), setup::note)
                          .feedback()
                          .stream())
                  .toList());
      Schedule schedule = Schedule.of(recipe.pacing(), spec.budget());
      session =
          new Session(
              recipe,
              source,
              log,
              log.given().isEmpty() ? schedule : schedule.withoutOpening(),
              seeds());
      SettingsFile.write(path, settings);
    } catch (RuntimeException e) {
      Optional.ofNullable(opened).ifPresent(LabelStore::close);
      folder.close();
      throw e;
    }
    store = opened;
    outputs = new LabelOutputs(session, settings, path, views, seeds(), setup.observer(), pictures);
    announce();
  }

  private Seeds seeds() {
    return new Seeds(spec.seed()).child("learner");
  }

  private void announce() {
    int answered = session.log().answered().size();
    if (answered > 0) {
      setup
          .observer()
          .notice("Resuming with %d of %d questions answered.".formatted(answered, spec.budget()));
    }
    if (session.log().setAside() > 0) {
      setup
          .observer()
          .notice(
              "Answers about episodes that are no longer in the data, or made-up clips that lack a column: %d. They stay in the store, unused."
                  .formatted(session.log().setAside()));
    }
    List<Path> missing = recorded.missingFiles();
    if (!missing.isEmpty()) {
      setup
          .observer()
          .notice(
              "Missing videos: %d, such as %s. Their clips are shown as time series."
                  .formatted(missing.size(), missing.getFirst()));
    }
  }

  /** Returns the question to answer, which stays the same until it is; none once all are. */
  public synchronized Optional<Question> ask() {
    requireInCode();
    if (inCode == null) {
      inCode = new OfflineLearning(session, () -> {});
    }
    return inCode.next();
  }

  /** Stores an answer, in place of any that the question has. */
  public void answer(Question question, Answer answer) {
    answer(question, answer, "");
  }

  /** The same, with the name of the column that decided it. */
  public synchronized void answer(Question question, Answer answer, String because) {
    requireInCode();
    session.answer(question.id(), "", answer, because);
  }

  /** Takes an answer back, and opens its question again. No later reward keeps a trace of it. */
  public synchronized void undo(Question question) {
    requireInCode();
    session.undo(question.id(), "");
  }

  private void requireInCode() {
    require(
        !closed && page == null,
        closed ? "the labelling is closed" : "the page is being served, and takes the answers");
  }

  int budget() {
    return spec.budget();
  }

  ClipSource source() {
    return session.source();
  }

  Path folder() {
    return folder.path();
  }

  /** Returns every question so far, with its answer if it has one. */
  public List<Exchange> exchanges() {
    return session.log().exchanges();
  }

  /** Returns the reward of the answers so far; none while nothing can be learned from them. */
  public Optional<Reward> reward() {
    return outputs.update().map(stored -> new Reward(stored, folder.path()));
  }

  /** Starts serving the page. From then on, the reward is fitted and saved in the background. */
  public synchronized Served serve() {
    requireInCode();
    var content =
        new PageContent(
            session.source().name(),
            spec.instructions(),
            session.source().spaces(),
            Report.resource(Tasks.SCENES_SCRIPT),
            views,
            folder.report().toString(),
            outputs::review,
            Optional::empty);
    page = new Page(session, store, setup.address(), content, seeds());
    outputs.follow(page.desk());
    var served = new Served(page.url(), page.token(), folder.path().toString());
    setup.observer().serving(served);
    return served;
  }

  /** Returns when the observer wants to stop. Throws as soon as a fit fails in the background. */
  public void await() {
    while (!setup.observer().wantsToStop()) {
      check();
      LockSupport.parkNanos(NANOS_BETWEEN_LOOKS);
    }
  }

  /** Throws whatever has gone wrong in the background. Every answer is kept. */
  public synchronized void check() {
    outputs.check();
    if (page != null) {
      page.desk().check();
    }
  }

  /** Stops serving, and returns when the saved reward and its report have every answer. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      try (folder;
          store;
          conversions;
          outputs) {
        if (page != null) {
          page.close();
        }
      }
    }
  }
}
