package dev.preflab.api;

import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.labelling.Page;
import dev.preflab.labelling.review.LiveView;
import dev.preflab.labelling.server.PageContent;
import dev.preflab.labelling.views.ClipViews;
import dev.preflab.labelling.views.Films;
import dev.preflab.labelling.views.ImageViews;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.reports.Report;
import dev.preflab.rl.Camera;
import dev.preflab.session.Fitter;
import dev.preflab.session.Session;
import dev.preflab.session.online.People;
import dev.preflab.session.online.PolicyClips;
import dev.preflab.session.online.TeachFolder;
import dev.preflab.tasks.Tasks;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The page of a policy in training, with its live view and the audits for that. */
final class TeachingPage implements People {
  private final Observer observer;
  private final Films films;
  private final LiveView view;
  private final Page page;
  private final Fitter auditing;
  private final Served served;
  private volatile boolean over;

  /** What is being taught. */
  record Lesson(
      Session session, PolicyClips clips, List<Clip> untrained, TeachFolder folder, Seeds seeds) {}

  /** Starts serving, and takes over the camera. */
  TeachingPage(Setup setup, Settings settings, Lesson lesson, @Nullable Camera camera) {
    observer = setup.observer();
    PolicyClips clips = lesson.clips;
    Path folder = lesson.folder.folder().path();
    films = new Films(camera, clips, observer::notice);
    ClipViews views = ImageViews.around(films, clips.spaces());
    view = new LiveView(lesson.session, clips, lesson.untrained, views);
    var content =
        new PageContent(
            clips.name(),
            instructions(settings),
            clips.spaces(),
            Report.resource(Tasks.SCENES_SCRIPT),
            views,
            lesson.folder.folder().report().toString(),
            view::review,
            () -> Optional.of(view.training()));
    try {
      page =
          new Page(
              lesson.session,
              lesson.folder.store(),
              setup.address(),
              content,
              lesson.seeds.child("desk"));
    } catch (RuntimeException e) {
      films.close();
      throw e;
    }
    // The last reward is audited once, when it is saved.
    Runnable audit =
        () -> {
          if (!over && !clips.spaces().holdsImages()) {
            view.audit(settings.values(), folder);
          }
        };
    auditing = new Fitter(lesson.session::model, audit, LabelOutputs.BETWEEN_AUDITS, () -> false);
    served = new Served(page.url(), page.token(), folder.toString());
    observer.serving(served);
  }

  static String instructions(Settings settings) {
    return settings.get("instructions", "", "What raters are told to prefer.");
  }

  Served served() {
    return served;
  }

  @Override
  public void fitted() {
    view.fitted();
  }

  @Override
  public boolean wantToStop() {
    page.desk().check();
    auditing.check();
    return observer.wantsToStop();
  }

  @Override
  public void close() {
    if (!over) {
      over = true;
      try (films;
          auditing) {
        page.close();
      }
    }
  }
}
