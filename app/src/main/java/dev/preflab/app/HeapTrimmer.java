package dev.preflab.app;

import java.util.concurrent.locks.LockSupport;

/**
 * Keeps a long command near the size of its data. The launcher's serial collector would rather grow
 * the heap than collect old objects, and every fit leaves some behind.
 */
final class HeapTrimmer {
  private static final long LEAST_SLACK_BYTES = 150L << 20;
  private static final long CHECK_NANOS = 200_000_000;

  private HeapTrimmer() {}

  /** Collects whenever the heap has grown by a half, until the program ends. */
  static void start() {
    Thread.ofPlatform().daemon().name("preflab-heap").start(HeapTrimmer::trim);
  }

  private static void trim() {
    long live = used();
    while (true) {
      LockSupport.parkNanos(CHECK_NANOS);
      if (used() > live + Math.max(LEAST_SLACK_BYTES, live / 2)) {
        System.gc();
        live = used();
      }
    }
  }

  private static long used() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
