package dev.preflab.python.method;

import dev.preflab.python.child.UserCode;
import tools.jackson.databind.JsonNode;

/**
 * A user's class with its settings.
 *
 * @param title the method's name, {@code py:FILE.py:NAME}
 * @param timeout seconds that one call may take
 */
record UserClass(String title, UserCode code, JsonNode kwargs, int timeout) {}
