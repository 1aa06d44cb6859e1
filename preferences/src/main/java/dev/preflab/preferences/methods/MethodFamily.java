package dev.preflab.preferences.methods;

import java.util.List;

/**
 * Methods whose names share a prefix, such as {@code py:}. {@link java.util.ServiceLoader} finds
 * them.
 */
public interface MethodFamily {
  boolean has(String name);

  Method named(String name);

  /** Returns all the code outside Java on which the method's results depend. */
  List<byte[]> sources(String name);
}
