package dev.preflab.labelling.views;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/** One camera's pictures of a clip. Media are named as {@link ClipViews#media} knows them. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Footage.Video.class, name = "video"),
  @JsonSubTypes.Type(value = Footage.Frames.class, name = "frames")
})
public sealed interface Footage {
  /**
   * A stretch of a video.
   *
   * @param fileName what to call the file in a message
   * @param startSeconds where the clip's first step lies in the file
   * @param fps the steps in a second of the video
   * @param converted just these steps, for a browser that cannot play the file
   */
  record Video(
      String camera,
      String media,
      String fileName,
      double startSeconds,
      double fps,
      String converted)
      implements Footage {}

  /** Pictures spread evenly over the clip, usually one for each step; {@code fps} counts steps. */
  record Frames(String camera, List<String> media, double fps) implements Footage {}
}
