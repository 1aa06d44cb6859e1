package dev.preflab.python.child;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The keyword arguments that a user gives to Python code. */
public final class Kwargs {
  private Kwargs() {}

  /** Parses the value of a key, which must be a JSON object. */
  public static JsonNode parse(String key, String text) {
    String advice = key + " must be a JSON object, such as {\"size\": 5}, not " + text;
    try {
      JsonNode arguments = JsonMapper.shared().readTree(text);
      require(arguments.isObject(), advice);
      return arguments;
    } catch (JacksonException e) {
      throw new BadInputException(advice, e);
    }
  }
}
