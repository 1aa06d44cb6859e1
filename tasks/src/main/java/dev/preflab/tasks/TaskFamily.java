package dev.preflab.tasks;

import java.util.List;

/**
 * Tasks whose names share a prefix, such as {@code gym:}. {@link java.util.ServiceLoader} finds
 * them.
 */
public interface TaskFamily {
  boolean has(String name);

  Task named(String name);

  /** Returns all the code outside Java on which the task's steps depend. */
  List<byte[]> sources(String name);
}
