package dev.preflab.nn;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** Picks the vector kernels where they are fast, and logs the reason where they are not. */
final class KernelChoice {
  private KernelChoice() {}

  static Kernels choose() {
    if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty() && !loadedLate()) {
      return scalar("start Java with --add-modules jdk.incubator.vector");
    }
    var vector = new VectorKernels();
    // Processors with 256-bit integer vectors all have FMA, so the slow look-up is rarely needed.
    if (vector.lanes() < 8 && (vector.lanes() < 4 || !hasFusedMultiplyAdd())) {
      return scalar("this processor has no vectors with fused multiply-add");
    }
    return vector;
  }

  private static boolean loadedLate() {
    try {
      Class.forName("jdk.incubator.vector.FloatVector", false, KernelChoice.class.getClassLoader());
      return true;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  private static boolean hasFusedMultiplyAdd() {
    var options = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    return Boolean.parseBoolean(options.getVMOption("UseFMA").getValue());
  }

  private static Kernels scalar(String reason) {
    System.getLogger("dev.preflab.nn")
        .log(System.Logger.Level.INFO, "Using slower scalar kernels: " + reason);
    return new ScalarKernels();
  }
}
