package dev.preflab.rl;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What an agent saw and did: step t is an observation and the action taken on it. It has no field
 * for rewards, so none can reach a learner. Two episodes are equal only if they are one object.
 */
public final class Episode {
  /**
   * Where some steps were cut from.
   *
   * @param episode equal for all excerpts of one episode
   * @param before the one step before them, if there was one and it was kept
   */
  public record Place(Object episode, int start, @Nullable Episode before) {}

  /**
   * Stands in a {@link Place} for an episode that is not in the data at hand.
   *
   * @param name what it is called elsewhere or, if it was made up, a few words on what it shows
   */
  public record Foreign(String name, boolean madeUp) {}

  /** What follows the last step. */
  public enum End {
    /** The steps are an excerpt, and the episode went on. */
    GOES_ON,
    /** A time limit, or the end of the recording. */
    CUT_OFF,
    TERMINATED;

    public static End of(boolean terminated) {
      return terminated ? TERMINATED : CUT_OFF;
    }
  }

  private final Rows observations;
  private final Rows actions;
  private final End end;
  private final @Nullable Episode original;
  private final @Nullable Place place;
  private volatile @Nullable String hash;

  /** Makes an episode that was cut off. */
  public Episode(Rows observations, Rows actions) {
    this(observations, actions, End.CUT_OFF);
  }

  public Episode(Rows observations, Rows actions, End end) {
    this(observations, actions, end, null, null);
  }

  /** Makes a view of the original, such as a choice of its columns, that keeps its content hash. */
  public Episode(Rows observations, Rows actions, Episode original) {
    this(observations, actions, original.end, original, original.place);
  }

  /** Returns steps that were copied out of a longer episode. */
  public static Episode excerpt(Rows observations, Rows actions, End end, Place place) {
    return new Episode(observations, actions, end, null, place);
  }

  /** Returns steps that nobody recorded, with a few words on what they show. */
  public static Episode madeUp(Rows observations, Rows actions, End end, String how) {
    return excerpt(observations, actions, end, new Place(new Foreign(how, true), 0, null));
  }

  /** Returns what it shows, if it was made up. */
  public Optional<String> madeUp() {
    return foreign().filter(Foreign::madeUp).map(Foreign::name);
  }

  public Optional<Foreign> foreign() {
    return place != null && place.episode instanceof Foreign foreign
        ? Optional.of(foreign)
        : Optional.empty();
  }

  private Episode(
      Rows observations, Rows actions, End end, @Nullable Episode original, @Nullable Place place) {
    if (observations.count() != actions.count() || observations.count() == 0) {
      throw new IllegalArgumentException(
          "an episode needs one action for each of at least one observation, not %d for %d"
              .formatted(actions.count(), observations.count()));
    }
    this.observations = observations;
    this.actions = actions;
    this.end = end;
    this.original = original;
    this.place = place;
  }

  /** Returns where it was cut from. Whole episodes with the same content count as one. */
  public Place place() {
    return place == null ? new Place(contentHash(), 0, null) : place;
  }

  /** Returns how many steps of its episode came before these. */
  public int earlierSteps() {
    return place == null ? 0 : place.start;
  }

  /**
   * Returns the step before an excerpt, as an episode of one step; or else itself, whose first step
   * stands in.
   */
  public Episode before() {
    return place == null || place.before == null ? this : place.before;
  }

  public End end() {
    return end;
  }

  public int length() {
    return observations.count();
  }

  public Rows observations() {
    return observations;
  }

  public Rows actions() {
    return actions;
  }

  /**
   * Returns the first 128 bits of the SHA-256 of each step's observation and action as
   * little-endian floats. Stored labels refer to it, so it must never change.
   */
  public String contentHash() {
    String known = original == null ? hash : original.contentHash();
    if (known == null) {
      MessageDigest digest = sha256();
      float[] step = new float[observations.width() + actions.width()];
      var bytes = ByteBuffer.allocate(Float.BYTES * step.length).order(ByteOrder.LITTLE_ENDIAN);
      var floats = bytes.asFloatBuffer();
      for (int t = 0; t < length(); t++) {
        observations.copyRow(t, step, 0);
        actions.copyRow(t, step, observations.width());
        floats.put(0, step);
        digest.update(bytes.array());
      }
      known = HexFormat.of().formatHex(digest.digest(), 0, 16);
      hash = known;
    }
    return known;
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }
}
