package dev.preflab.labelling.server;

import static dev.preflab.core.BadInputException.require;

import java.util.List;

/**
 * Where to listen.
 *
 * @param port 0 picks a free one
 * @param otherNames further names by which raters reach this machine, such as a proxy's
 */
public record Address(String host, int port, List<String> otherNames) {
  public static final String LOOPBACK = "127.0.0.1";
  public static final int DEFAULT_PORT = 8642;

  public Address {
    require(port >= 0 && port <= 65_535, "the port must be from 0 to 65535, not " + port);
    otherNames = List.copyOf(otherNames);
  }

  /** Returns a free port that only this machine can reach. */
  public static Address anyLocalPort() {
    return new Address(LOOPBACK, 0, List.of());
  }
}
