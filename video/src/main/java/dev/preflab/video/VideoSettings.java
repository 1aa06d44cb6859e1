package dev.preflab.video;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Help;
import dev.preflab.core.Settings;

/** How video becomes input, under the keys {@code video.*}. */
public record VideoSettings(
    @Help(
            "A model of timm or Hugging Face; frames, for small frames alone; none; or auto, for a ResNet-18 if Python has it.")
        String encoder,
    @Help("PyTorch's device for the encoder, such as cuda.") String device,
    @Help("Pixels across the square that a frame is scaled to.") int side,
    @Help("Frames that are encoded in each second; steps between them are interpolated.")
        double rate,
    @Help("The CSV that says where each episode lies in its video.") String manifest) {
  static final String AUTO = "auto";
  static final String FRAMES = "frames";
  static final String NONE = "none";
  static final String STANDARD_ENCODER = "resnet18.a1_in1k";

  public VideoSettings {
    require(side >= 32 && side <= 1024, "video.side must be from 32 to 1024");
    require(rate > 0, "video.rate must be above 0");
  }

  public static VideoSettings from(Settings settings) {
    return settings.section("video", new VideoSettings(AUTO, "cpu", 128, 5, ""));
  }

  public VideoSettings withManifest(String other) {
    return new VideoSettings(encoder, device, side, rate, other);
  }
}
