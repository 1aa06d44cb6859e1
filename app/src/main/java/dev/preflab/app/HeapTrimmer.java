package dev.preflab.app;

/**
 * Keeps a command that runs for hours near the size of its data. The launcher's serial collector
 * would rather grow the heap than collect old objects, and every fit leaves some behind.
 */
final class HeapTrimmer {
  private static final long LEAST_SLACK_BYTES = 150L << 20;
  private static final long CHECK_MILLIS = 200;

  private HeapTrimmer() {}

  /** Collects whenever the heap has grown by a half, until the program ends. */
  static void runForever() throws InterruptedException {
    long live = used();
    while (true) {
      Thread.sleep(CHECK_MILLIS);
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
