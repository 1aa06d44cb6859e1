package dev.preflab.storage;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.nn.LayerWeights;
import dev.preflab.preferences.formula.Signal;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.rl.ActionSpace;
import java.nio.file.Files;
import java.nio.file.Path;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** The JSON that preflab reads and writes: records with snake-case fields. */
public final class Json {
  public static final JsonMapper MAPPER =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .addModule(LongFloatArrays.module())
          .addMixIn(RewardModel.class, TypeTags.Rewards.class)
          .addMixIn(Signal.class, TypeTags.Signals.class)
          .addMixIn(LayerWeights.class, TypeTags.Layers.class)
          .addMixIn(ActionSpace.class, TypeTags.Actions.class)
          .build();

  private Json() {}

  /** Parses a file that holds one object, or says where it is broken. */
  public static JsonNode readObject(Path file) {
    require(Files.isRegularFile(file), file + ": no such file");
    try {
      JsonNode tree = MAPPER.readTree(file);
      require(tree.isObject(), file + ": expected a JSON object");
      return tree;
    } catch (JacksonException e) {
      String place = e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNr();
      // The rest of the message is advice for programmers, on the parser's own switches.
      String cause =
          e.getOriginalMessage()
              .replaceFirst("(?s)[:;,(] ?(enable `|consider enabling|not recognized as).*", "");
      throw new BadInputException(file + place + ": not valid JSON: " + cause.strip(), e);
    }
  }
}
