package dev.preflab.app;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a command that gives videos to a reward. */
final class VideoOptions implements KeyOptions {
  @Option(
      names = "--encoder",
      order = 72,
      paramLabel = "NAME",
      description =
          "Of video frames: a model of timm or Hugging Face; frames, for small frames alone; or none. Default: a ResNet-18, if Python has it.")
  private @Nullable String encoder;

  @Option(
      names = "--device",
      order = 73,
      paramLabel = "NAME",
      description = "PyTorch's device for the encoder, such as cuda. Default: cpu.")
  private @Nullable String device;

  @Option(
      names = "--cameras",
      order = 74,
      paramLabel = "NAMES",
      description = "The cameras of a LeRobot dataset to use. Default: all.")
  private @Nullable String cameras;

  @Override
  public void addTo(Flags flags) {
    flags.set("video.encoder", encoder);
    flags.set("video.device", device);
    flags.set("data.cameras", cameras);
  }
}
