package dev.preflab.rl;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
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
   */
  public record Place(Object episode, int start) {}

  private final Rows observations;
  private final Rows actions;
  private final @Nullable Episode original;
  private final @Nullable Place place;
  private volatile @Nullable String hash;

  public Episode(Rows observations, Rows actions) {
    this(observations, actions, null);
  }

  /** Makes a view of the original, such as a choice of its columns, that keeps its content hash. */
  public Episode(Rows observations, Rows actions, @Nullable Episode original) {
    this(observations, actions, original, original == null ? null : original.place);
  }

  /** Returns steps that were copied out of a longer episode. */
  public static Episode excerpt(Rows observations, Rows actions, Place place) {
    return new Episode(observations, actions, null, place);
  }

  private Episode(
      Rows observations, Rows actions, @Nullable Episode original, @Nullable Place place) {
    if (observations.count() != actions.count() || observations.count() == 0) {
      throw new IllegalArgumentException(
          "an episode needs one action for each of at least one observation, not %d for %d"
              .formatted(actions.count(), observations.count()));
    }
    this.observations = observations;
    this.actions = actions;
    this.original = original;
    this.place = place;
  }

  /** Returns where it was cut from. Whole episodes with the same content count as one. */
  public Place place() {
    return place == null ? new Place(contentHash(), 0) : place;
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
